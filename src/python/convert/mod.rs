//! Turns Python arguments into Rust values, and Rust errors into exceptions.

pub mod arrays;
pub mod columns;
pub mod errors;
pub mod expected;
pub mod items;
pub mod options;
