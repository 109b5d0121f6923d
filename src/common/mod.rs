//! What the three parts share.

pub mod error;
pub mod lanes;
pub mod notation;
pub mod number;
pub mod operator;
pub mod seed;
pub mod sieve;
pub mod sizes;
pub mod text;
pub mod work;
