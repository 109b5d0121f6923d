//! Filters for five to eight cards that meet in the middle.
//!
//! Take `(2*3+5)*7-11 = 66`, and undo steps until both sides are small: `2*3+5 = (66+11)/7`. With the
//! target as one more leaf, a formula is a tree with no root. Every such tree has a centre: a step
//! whose three branches each hold at most half of the leaves. Here they are {2, 3, 5}, {66, 11} and {7}.
//!
//! So it is enough to list the values of every group of up to half of the leaves. Then, for each way to
//! make three groups, join two of them by one step and look the results up in the third's list. Eight cards
//! take six million look-ups in place of a billion formulas. The exact search confirms each hit.
//!
//! `by_floats` is the quicker, for five or six small positive numbers. `by_residues` takes any hand.

mod by_floats;
mod by_residues;
mod confirm;
mod field;
mod group_values;
mod triples;

pub use by_floats::FloatFilter;
pub use by_residues::visit_by_residues;
#[cfg(test)]
pub use field::Field;
