//! The two original scripts, `twentyfour.py` and `zhajinhua.py`, rewritten to give the same results.

mod arithmetic;
mod card;
mod formula;
mod scalar;
mod search;
pub mod shuffle;
mod small_hand;
mod target;
mod twentyfour;
pub mod weights;

pub use card::{Card, LIMIT, USE_SOLVE, past_limit, read_hand};
pub use scalar::Scalar;
pub use small_hand::{AnswerBuffer, SmallHand};
pub use target::AnyTarget;
pub use twentyfour::{NOT_FOUND, twentyfour};
