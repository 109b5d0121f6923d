//! What the games share.

pub mod error;
pub mod index;
pub mod notation;
pub mod number;
pub mod operator;
pub mod parallel;
pub mod permutations;
pub mod prefilter;
pub mod seed;
pub mod simd;
pub mod text;
pub mod unique_list;
