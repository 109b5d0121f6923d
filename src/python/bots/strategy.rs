//! The work behind `equilibrium` and `Strategy`.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arguments::{Argument, read_view};
use crate::bots::equilibrium::Strategy;
use crate::bots::{RandomSource, drawn};
use crate::common::error::invalid;
use crate::python::convert::errors::show;
use crate::python::convert::expected::extracted;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::signals::{with_progress_bar, with_workers};
use crate::python::zhajinhua::rules::PyRules;
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::python::zhajinhua::table::{PyAction, PyBetting, read_betting};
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
        let Some(wanted) = extracted::<f64>(wanted)?.filter(|&wanted| wanted >= least && wanted.is_finite())
        else {
            return Err(invalid!(
                "exploitability must be a number of at least {least}, not {}",
                show(wanted)?
            )
            .into());
        };
        let betting = read_betting(&betting)?;
        let ranking = RulesArgument::new(py, rules)?.ranking_under(&betting)?;
        with_progress_bar(py, options::threads(threads)?, progress, "equilibrium", |workers| {
            Strategy::solve(ranking, betting, wanted, workers)
        })
        .map(Self)
    }

    /// How many weights `restore` needs.
    #[staticmethod]
    fn size(rules: &PyRules, betting: &PyBetting, horizon: Option<u64>) -> PyResult<usize> {
        Ok(Strategy::size_for(Ranking::shared(rules.rules), betting.0.clone(), horizon)?)
    }

    #[staticmethod]
    fn restore(
        py: Python<'_>,
        rules: &PyRules,
        betting: &PyBetting,
        horizon: Option<u64>,
        weights: PyReadonlyArray1<f32>,
        is_complete: bool,
    ) -> PyResult<Self> {
        let (game, weights) =
            ((Ranking::shared(rules.rules), betting.0.clone(), horizon), weights.as_slice()?);
        with_workers(py, None, None, |workers| Strategy::restore(game, weights, is_complete, workers))
            .map(Self)
    }

    #[getter]
    fn value(&self) -> f64 {
        self.0.value
    }

    #[getter]
    fn exploitability(&self) -> f64 {
        self.0.exploitability
    }

    #[getter]
    fn rules(&self) -> PyRules {
        self.0.ranking().rules.into()
    }

    #[getter]
    fn betting(&self) -> PyBetting {
        PyBetting(self.0.betting.clone())
    }

    #[getter]
    fn horizon(&self) -> Option<u64> {
        self.0.horizon()
    }

    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        imports::numpy(py).map(|_| PyArray1::from_vec(py, self.0.totals()))
    }

    fn class_weights(&self) -> Vec<f32> {
        self.0.class_weights().to_vec()
    }

    fn rows(&self, view: &Bound<'_, PyAny>) -> PyResult<Vec<(PyAction, Vec<f32>)>> {
        let rows = self.0.rows(read_view(view)?)?.unwrap_or_default();
        Ok(rows.into_iter().map(|(action, row)| (PyAction(action), row)).collect())
    }

    fn probabilities(&self, view: &Bound<'_, PyAny>) -> PyResult<Vec<(PyAction, f64)>> {
        let view = read_view(view)?;
        Ok(view.actions.iter().cloned().map(PyAction).zip(self.0.probabilities(view)?).collect())
    }

    fn choose(&self, view: &Bound<'_, PyAny>) -> PyResult<PyAction> {
        let view = read_view(view)?;
        Ok(PyAction(drawn(view, &self.0.probabilities(view)?, RandomSource::default().draw()?).clone()))
    }
}
