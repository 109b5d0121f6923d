//! `cardtable.bots`.

mod arguments;
mod batch;
mod players;
mod strategy;

use pyo3::prelude::*;

use super::registering::add_functions;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module, players::random_bot, players::odds_bot, players::_match, players::_ask);
    module.add_class::<players::PyBot>()?;
    module.add_class::<batch::PyTables>()?;
    module.add_class::<strategy::PySolution>()
}
