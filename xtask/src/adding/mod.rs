//! Adding problems to the workspace, for `new` and `watch`.
//!
//! A [`Draft`] comes from downloaded files by way of [`import`], or from a browser's [`Post`].
//! [`Names`] finds it a [`Place`](name::Place), and [`install()`] puts it there.

pub mod import;

mod companion;
mod draft;
mod folder;
mod install;
mod listener;
mod manifest;
mod name;
mod post;
mod template;

pub use companion::Post;
pub use draft::Draft;
pub use folder::checked_folder;
pub use install::install;
pub use listener::listen;
pub use name::Names;
pub use post::add_post;
