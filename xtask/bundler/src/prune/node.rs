//! The pieces of a program that can be kept or removed on their own.

use crate::syntax::Token;

pub type NodeId = usize;
/// A module is a node, and so is a crate's root.
pub type ModuleId = NodeId;

/// The binary's root, which is the bundle's.
pub const ROOT: ModuleId = 0;

#[derive(Clone)]
pub struct Node<'a> {
    pub kind: NodeKind,
    /// Empty if it has none. A glob's is `*`.
    pub name: &'a str,
    /// For an import, what it imports.
    pub path: Vec<&'a str>,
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
    /// Its first token, by whose address it is known in the token tree.
    pub anchor: &'a Token,
    pub attributes: &'a [Token],
    /// What follows its keyword, without the parts that are nodes of their own.
    pub code: &'a [Token],
}

#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    Module,
    /// One leaf of a `use`.
    Import,
    /// A function, a constant or a static: in a module, in an inherent impl or with a body in a trait.
    Value,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    /// A trait's member that every impl must have.
    Requirement,
    InherentImpl,
    /// A whole trait impl. std calls overrides that no code names, so none can go.
    TraitImpl,
    Macro,
    /// A macro call in the place of an item.
    Invocation,
    /// An `extern` block, or something that is not understood.
    Other,
}
