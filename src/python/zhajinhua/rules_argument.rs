//! The argument `rules=`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use super::rules::PyRules;
use crate::common::error::invalid;
use crate::common::text::choose;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::{Discard, repr_of};
use crate::zhajinhua::table::Betting;
use crate::zhajinhua::{Ranking, Rules};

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
                .or_none()
                .ok_or_else(|| wrong_type("rules must be a zhajinhua.Rules or a preset's name", given))?;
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
                    repr_of(first)?,
                    repr_of(rules.bind(self.py))?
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

    /// The ranking at a table: `rules=`; or else the `Hand` objects' rules or the betting's, whichever is not standard.
    pub fn ranking_under(self, betting: &Betting) -> PyResult<Arc<Ranking>> {
        let (were_given, resolved) = (self.were_given, self.resolve()?);
        let (rules, bettings) = (resolved.get().rules, choose("rules", betting.rules, &Rules::presets())?);
        if were_given || bettings == Rules::STANDARD {
            Ok(Ranking::shared(rules))
        } else if rules == Rules::STANDARD || rules == bettings {
            Ok(Ranking::shared(bettings))
        } else {
            Err(invalid!(
                "the hands have the rules {}, and the betting has '{}': pass rules= to say which apply",
                repr_of(&resolved)?,
                betting.rules
            )
            .into())
        }
    }
}

/// The argument `rules=` of a call that takes no hands.
pub fn read_rules<'py>(py: Python<'py>, given: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyRules>> {
    RulesArgument::new(py, given)?.resolve()
}
