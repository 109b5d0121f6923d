//! The work behind `equilibrium` and `Strategy`.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{Argument, read_view};
use crate::bots::Luck;
use crate::bots::equilibrium::Strategy;
use crate::common::error::invalid;
use crate::python::convert::errors::show;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::signals::{with_progress_bar, with_workers};
use crate::python::zhajinhua::rules::PyRules;
use crate::python::zhajinhua::rules_argument::read_rules;
use crate::python::zhajinhua::table::{PyAction, PyBetting, read_betting_for};
use crate::zhajinhua::Ranking;

/// A solved game.
#[pyclass(name = "Solution", module = "cardtable._core.bots", frozen)]
pub struct PySolution(Strategy);

#[pymethods]
impl PySolution {
    #[staticmethod]
    fn solve<'py>(
        rules: Argument<'_, 'py>,
        betting: Given,
        wanted: &Bound<'py, PyAny>,
        threads: Argument,
        progress: Argument,
    ) -> PyResult<Self> {
        let (py, least) = (wanted.py(), Strategy::LEAST_EXPLOITABILITY);
        let wanted =
            wanted.extract::<f64>().ok().filter(|&wanted| wanted >= least && wanted.is_finite()).ok_or_else(
                || invalid!("exploitability must be a number of at least {least}, not {}", show(wanted)),
            )?;
        let (ranking, betting) = (
            Ranking::shared(read_rules(py, rules)?.get().rules),
            read_betting_for(&betting, rules.is_some())?,
        );
        with_progress_bar(py, options::threads(threads)?, progress, "equilibrium", |workers| {
            Strategy::solve(ranking, betting, wanted, workers)
        })
        .map(Self)
    }

    /// How many weights `restore` needs.
    #[staticmethod]
    fn size(rules: &PyRules, betting: &PyBetting) -> PyResult<usize> {
        Ok(Strategy::size_for(Ranking::shared(rules.rules), betting.0.clone())?)
    }

    #[staticmethod]
    fn restore(
        py: Python<'_>,
        rules: &PyRules,
        betting: &PyBetting,
        weights: PyReadonlyArray1<f32>,
    ) -> PyResult<Self> {
        let (ranking, betting, weights) =
            (Ranking::shared(rules.rules), betting.0.clone(), weights.as_slice()?);
        with_workers(py, None, None, |workers| Strategy::restore(ranking, betting, weights, workers))
            .map(Self)
    }

    /// The value, the exploitability, the rules and the betting.
    fn fields(&self) -> (f64, f64, PyRules, PyBetting) {
        (
            self.0.value,
            self.0.exploitability,
            self.0.ranking().rules.into(),
            PyBetting(self.0.betting.clone()),
        )
    }

    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        imports::numpy(py).map(|_| PyArray1::from_vec(py, self.0.totals()))
    }

    fn class_weights(&self) -> Vec<f32> {
        self.0.class_weights().to_vec()
    }

    fn rows(&self, view: &Bound<'_, PyAny>) -> PyResult<Vec<(PyAction, Vec<f32>)>> {
        Ok(self.0.rows(read_view(view)?)?.into_iter().map(|(action, row)| (PyAction(action), row)).collect())
    }

    fn probabilities(&self, view: &Bound<'_, PyAny>) -> PyResult<Vec<(PyAction, f64)>> {
        Ok(self
            .0
            .probabilities(read_view(view)?)?
            .into_iter()
            .map(|(action, chance)| (PyAction(action), chance))
            .collect())
    }

    fn choose(&self, view: &Bound<'_, PyAny>) -> PyResult<PyAction> {
        let (mut choices, mut random) = (self.0.probabilities(read_view(view)?)?, Luck::default().draw()?);
        let is_drawn = |(_, chance): &(_, f64)| {
            random -= chance;
            random < 0.0
        };
        let drawn = choices.iter().position(is_drawn).unwrap_or(0);
        Ok(PyAction(choices.swap_remove(drawn).0))
    }
}
