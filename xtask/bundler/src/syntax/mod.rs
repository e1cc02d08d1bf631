//! Just enough of Rust's grammar to move and remove code.
//!
//! The stages share a token tree rather than a syntax tree, because a syntax tree loses the
//! author's comments and cannot see into macros, where much of a library's code lives.

mod cfg;
mod edit;
mod item;
mod listing;
mod macros;
mod parse;
mod path;
mod search;
mod token;
mod use_tree;

pub use cfg::{calls_open_cfg, cfg_option, evaluate_cfg, has_open_cfg};
pub use edit::pieces;
pub use item::{Item, ItemKind, attributes_before, item_start, items};
pub use listing::Listing;
pub use macros::{MacroPart, exported_macro, is_call, is_exported, is_std_macro};
pub use macros::{matchers, transcribers, transcribers_mut};
pub use parse::{parse, parse_file, snippet};
pub use path::{is_leading_colons, path_at};
pub use search::{comma_separated, find, follows, is_at, occurs, visit, visit_mut};
pub use token::{Kind, Origin, Token};
pub use use_tree::leaves;
