//! The names of the two original scripts.

mod dealer;
mod dealing;
mod deck;
mod list_card;
mod lookup;
mod scorers;
mod shortcut;
mod twentyfour;
mod weights;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::registering::add_functions;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<lookup::Dealer>()?;
    add_functions!(module, twentyfour::twentyfour);
    add_functions!(module, scorers::change, scorers::danzi, scorers::duizi, scorers::shunzi);
    add_functions!(module, scorers::simlar_colour_shunzi, scorers::baozi);
    add_functions!(module, weights::weights, weights::evaluate, weights::winners);
    module.setattr("_without_shortcut", PyDict::new(module.py()))?;
    shortcut::install(module, "twentyfour", twentyfour::TwentyFour)?;
    shortcut::install(module, "danzi", scorers::Danzi)?;
    shortcut::install(module, "duizi", scorers::Duizi)?;
    shortcut::install(module, "shunzi", scorers::Shunzi)?;
    shortcut::install(module, "simlar_colour_shunzi", scorers::SimlarColourShunzi)?;
    shortcut::install(module, "baozi", scorers::Baozi)
}
