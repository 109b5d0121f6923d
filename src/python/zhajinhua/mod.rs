//! `cardtable.zhajinhua`.

mod at_least;
mod batches;
mod card;
pub mod card_classes;
mod dealing;
mod describing;
mod hand;
mod hand_array;
mod odds;
mod reading;
pub mod rules;
pub mod rules_argument;
mod scoring;
mod simulating;
pub mod table;

use pyo3::prelude::*;

use super::registering::add_functions;
use crate::zhajinhua::{Category, Rules};

#[pyfunction]
fn _category_value(name: &str) -> PyResult<u8> {
    Ok(Category::named(name)? as u8)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<rules::PyRules>()?;
    module.add_class::<card_classes::PyCard>()?;
    module.add_class::<card_classes::PyHand>()?;
    module.add_class::<dealing::PyDeck>()?;
    for ((name, _), preset) in Rules::presets().iter().zip(rules_argument::presets(module.py())?) {
        module.add(name.to_ascii_uppercase(), preset)?;
    }
    module.add("_CHINESE", Category::ALL.map(Category::chinese))?;
    add_functions!(
        module,
        scoring::score,
        scoring::compare,
        scoring::_showdown,
        scoring::frequencies,
        scoring::all_hands
    );
    add_functions!(
        module,
        batches::score_many,
        batches::category_many,
        batches::showdown_many,
        dealing::deal_many
    );
    add_functions!(
        module,
        odds::_equity,
        odds::_equity_many,
        simulating::_simulate,
        describing::_describe_many,
        _category_value
    );
    table::register(module)
}
