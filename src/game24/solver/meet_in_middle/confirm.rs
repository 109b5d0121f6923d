//! How a filter hands a hit to the exact search.

use crate::common::number::Number;
use crate::game24::solver::search::VisitResult;
use crate::game24::solver::subsets::Mask;

/// Checks a candidate exactly. The arguments are some loose cards, and the other parts of the hand, each
/// with a value. The candidate is a solution if each part makes its value, and those values and the loose
/// cards make the target.
pub type Confirm<'a> = dyn FnMut(Mask, &[(Mask, Number)]) -> VisitResult + 'a;
