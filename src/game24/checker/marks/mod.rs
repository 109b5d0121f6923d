//! What a reply marks as its answer, and what it marks as its thinking.

mod labels;
mod lines;
mod scan;
mod thinking;

pub use lines::{last_line, paragraph_from, start_of_last_line};
pub use scan::{Mark, MarkKind, Marks};
pub use thinking::outside_thinking;
