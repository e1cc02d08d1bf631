//! Adding problems to the workspace, for `new` and `watch`.
//!
//! A [`Draft`] comes from downloaded files by way of [`import`], or from a browser's [`Post`].
//! [`Names`] finds it a [`Place`], and [`install`] puts it there.

pub mod import;
pub mod install;

mod companion;
mod draft;
mod folder;
mod listener;
mod manifest;
mod members;
mod name;
mod post;

pub use companion::Post;
pub use draft::Draft;
pub use folder::Folder;
pub use listener::listen;
pub use name::{Names, Place};
pub use post::add_post;
