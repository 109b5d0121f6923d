//! Answers questions about a hand under the four operations.
//!
//! - `solve`, `closest`, `targets` and `distinct` are the questions: one expression, the nearest value,
//!   the values within reach, and every different solution.
//! - `method` chooses how to look for one solution: which filter to run first, and which number type to
//!   use.
//! - `search` is the exact search for one value, and `meet_in_middle` has the filters that run before it.
//! - `window_search` finds the values in a range, for `closest` and `targets`.

mod closest;
mod countdown_table;
mod distinct;
mod four_card_trees;
mod interval;
mod listing;
mod meet_in_middle;
mod method;
mod packed_tree;
mod residue;
mod search;
mod solve;
mod subsets;
mod targets;
mod tree;
mod value;
mod weighted_sum;
mod window;
mod window_search;

pub use closest::closest;
pub use countdown_table::CountdownTable;
pub(super) use distinct::place_among_solutions;
pub use distinct::solutions;
pub(super) use listing::solution_trees;
pub(super) use method::find;
pub(super) use packed_tree::PackedTree;
pub(super) use solve::sorted;
pub use solve::{solvable, solve};
pub use targets::mark_targets;
pub(super) use weighted_sum::sum_over_solutions;
pub use window::Window;
