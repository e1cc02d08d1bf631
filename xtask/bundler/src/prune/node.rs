//! The pieces of a program that can be kept or removed on their own.

use super::impl_header::Header;
use crate::syntax::{ItemKind, Token};

pub type NodeId = usize;
/// A module is a node, and so is a crate's root.
pub type ModuleId = NodeId;

/// The binary's root, which is the bundle's.
pub const ROOT: ModuleId = 0;

/// An item, a member of a trait or of an inherent impl, or one leaf of a `use`.
///
/// A trait impl is one node, because std calls overrides that no code names.
#[derive(Clone, Default)]
pub struct Node<'a> {
    pub kind: ItemKind,
    /// Empty if it has none. A glob's is `*`.
    pub name: &'a str,
    /// For an import, what it imports.
    pub path: Vec<&'a str>,
    /// For an impl, what it is about.
    pub header: Header<'a>,
    /// The module, impl or trait that it stands in.
    pub parent: NodeId,
    /// The nearest module around it.
    pub module: ModuleId,
    /// The root of its crate.
    pub root: ModuleId,
    /// The module outside which no code can name it, unless it is public.
    pub visible_within: Option<ModuleId>,
    /// Whether it stands under a `cfg` that the judge's compiler decides.
    pub is_conditional: bool,
    /// Whether it is a member of a trait, and not a method with a default body.
    pub is_required: bool,
    pub attributes: &'a [Token],
    /// What follows its keyword, without the parts that are nodes of their own.
    pub code: &'a [Token],
}
