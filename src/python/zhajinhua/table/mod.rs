//! `Table`, and the values that it takes and gives.

mod action;
mod betting;
mod event;
mod names;
mod record;
mod session;
mod view;

use pyo3::prelude::*;

pub use action::PyAction;
pub use betting::{PyBetting, read_betting};
pub use names::{illegal_action, read_names};
pub use session::with_request;
pub use view::PyView;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<betting::PyBetting>()?;
    module.add_class::<action::PyAction>()?;
    module.add_class::<event::PyEvent>()?;
    module.add_class::<view::PyView>()?;
    module.add_class::<session::PyTable>()
}
