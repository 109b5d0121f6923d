//! Finds the formulas among prose, parses them, and tells what the words beside them do.

mod cursor;
mod decimals;
mod equation;
mod parser;
mod remarks;
mod run;
mod scan;
mod text;
mod touching;
mod wrappers;

pub use equation::Equation;
pub use parser::{Parsed, parse, refuse_if_long};
pub use remarks::{ends_in_operation, gives_reason, offers_choice, prose_after, retraction_in, stray_number};
pub use run::Formula;
pub use scan::{each_formula, formulas_of};
pub use text::{is_a_date, normalised, numbers_in, read};
pub use touching::{Setting, touching, touching_between};
pub use wrappers::{after_label_name, unwrap, up_to_closing_brace};
