//! The argument `rules=`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use super::rules::PyRules;
use crate::common::error::invalid;
use crate::common::text::choose;
use crate::python::convert::errors::wrong_type;
use crate::zhajinhua::Rules;

/// The presets, in the order of [`Rules::presets`].
#[inline]
pub fn presets(py: Python<'_>) -> PyResult<&'static [Py<PyRules>]> {
    static PRESETS: PyOnceLock<Vec<Py<PyRules>>> = PyOnceLock::new();
    let make = || Rules::presets().iter().map(|&(_, rules)| Py::new(py, PyRules::from(rules))).collect();
    PRESETS.get_or_try_init(py, make).map(Vec::as_slice)
}

/// The rules of one call: `rules=` if given, or else the rules of its `Hand` arguments, or else the
/// standard rules.
pub struct RulesArgument<'py> {
    py: Python<'py>,
    rules: Option<Bound<'py, PyRules>>,
    were_given: bool,
}

impl<'py> RulesArgument<'py> {
    #[inline]
    pub fn new(py: Python<'py>, given: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let read = |given: &Bound<'py, PyAny>| -> PyResult<_> {
            if let Ok(rules) = given.cast_exact::<PyRules>() {
                return Ok(rules.clone());
            }
            let name = given
                .cast::<PyString>()
                .map_err(|_| wrong_type("rules must be a zhajinhua.Rules or a preset's name", given))?;
            let named = Rules::presets();
            let places: [_; 8] = std::array::from_fn(|place| (named[place].0, place));
            Ok(presets(py)?[choose("rules", &name.to_string_lossy(), &places)?].bind(py).clone())
        };
        Ok(Self { py, rules: given.map(read).transpose()?, were_given: given.is_some() })
    }

    /// Notes a `Hand`'s rules. Without `rules=`, the first `Hand` sets the rules, and a `Hand` with other
    /// rules is an error.
    #[inline]
    pub fn note_hand(&mut self, rules: &Py<PyRules>) -> PyResult<()> {
        match &self.rules {
            None => self.rules = Some(rules.bind(self.py).clone()),
            Some(first) if !self.were_given && first.get() != rules.get() => {
                return Err(invalid!(
                    "the hands have different rules, {} and {}: pass rules= to say which apply",
                    first.repr()?,
                    rules.bind(self.py).repr()?
                )
                .into());
            }
            Some(_) => {}
        }
        Ok(())
    }

    #[inline]
    pub fn resolve(self) -> PyResult<Bound<'py, PyRules>> {
        self.rules.map_or_else(|| Ok(presets(self.py)?[0].bind(self.py).clone()), Ok)
    }
}

/// The argument `rules=` of a call that takes no hands.
pub fn read_rules<'py>(py: Python<'py>, given: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyRules>> {
    RulesArgument::new(py, given)?.resolve()
}
