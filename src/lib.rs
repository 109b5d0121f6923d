//! The core of the `cardtable` Python package.
//!
//! [`classic`], [`game24`] and [`zhajinhua`] know nothing of each other and share [`common`].
//! [`bots`] play at the table of [`zhajinhua`]. The `python` feature adds the bindings.

pub mod bots;
pub mod classic;
pub mod common;
pub mod game24;
pub mod zhajinhua;

#[cfg(feature = "python")]
mod python;
