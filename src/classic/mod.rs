//! The two original scripts, result for result.

mod arithmetic;
mod card;
mod formula;
mod scalar;
pub mod shuffle;
mod twentyfour;
pub mod weights;

pub use card::{Card, LIMIT, past_limit, read_hand};
pub use scalar::Scalar;
pub use twentyfour::{NOT_FOUND, twentyfour};
