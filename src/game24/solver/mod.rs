//! Answers questions about a hand.
//!
//! - `solve`, `targets` and `distinct` are the questions: one expression, the values within reach, and
//!   every different solution.
//! - `method` chooses how to look for one solution: which filter to run first, and in which numbers.
//! - `search` is the exact search that has the last word. `meet_in_middle` is a filter in front of it.

mod countdown_table;
mod distinct;
mod meet_in_middle;
mod method;
mod packed_tree;
mod residue;
mod search;
mod solve;
mod subsets;
mod targets;
mod value;
mod window;

pub(super) use distinct::solution_trees;
pub use distinct::solutions;
pub(super) use method::{find, needs_big_integers};
pub(super) use packed_tree::PackedTree;
pub(super) use solve::sorted;
pub use solve::{closest, solvable, solve};
pub use targets::{targets, targets_many};
pub use window::Window;
