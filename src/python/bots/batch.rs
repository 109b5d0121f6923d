//! `Tables`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use super::{Argument, read_game, read_view};
use crate::bots::{Batch, encode, observation_size};
use crate::python::convert::arrays::{IntArray, zeros};
use crate::python::convert::columns::is_set;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::signals::with_workers;
use crate::python::zhajinhua::table::PyAction;
use crate::zhajinhua::MOST_PLAYERS;

/// `n` tables that are observed and stepped together, for training a policy.
///
/// >>> tables = Tables(1000, players=2, seed=1)
/// >>> observations, masks, turns = tables.observe()
/// >>> rewards, done = tables.step([0] * 1000)  # the first player folds
/// >>> observations.shape, rewards[0].tolist(), bool(done.all())
/// ((1000, 68), [-1.0, 1.0], True)
///
/// Every hand starts from fresh chips with seat 0, and a finished table deals again by itself.
#[pyclass(name = "Tables", module = "cardtable.bots", frozen)]
pub struct PyTables {
    batch: Mutex<Batch>,
    threads: Option<usize>,
    tables: usize,
    players: usize,
    actions: usize,
}

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
type Encoded<'py> = (Bound<'py, PyArray1<f32>>, Vec<Option<PyAction>>);

impl PyTables {
    fn batch(&self, py: Python<'_>) -> MutexGuard<'_, Batch> {
        self.batch.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

fn read_actions(actions: &Bound<'_, PyAny>, tables: usize) -> PyResult<Vec<i64>> {
    if let Some(array) = IntArray::of(actions)?.filter(|array| array.shape() == [tables] && array.fits_i64())
    {
        return Ok(array.rows::<i64>(0..tables)?.to_vec()?);
    }
    let wanted = "actions must be a list or an array, with an int for each table";
    if is_set(actions) || actions.hasattr("keys")? && !actions.hasattr("dtype")? {
        return Err(wrong_type(wanted, actions));
    }
    each(Batch::MOST_TABLES, actions, wanted, |action| {
        options::whole(action, "an action", i64::MIN..=i64::MAX)
    })
}

#[pymethods]
impl PyTables {
    #[new]
    #[pyo3(
        signature = (n, players = Given::OMITTED, *, chips = Given::OMITTED, rules = None, betting = Given::OMITTED, seed = None, threads = None),
        text_signature = "(n, players=4, *, chips=1000, rules=None, betting='standard', seed=None, threads=None)"
    )]
    fn new<'py>(
        n: &Bound<'py, PyAny>,
        players: Given,
        chips: Given,
        rules: Argument<'_, 'py>,
        betting: Given,
        seed: Argument,
        threads: Argument,
    ) -> PyResult<Self> {
        let (tables, players) = (
            options::whole(n, "n", 1..=Batch::MOST_TABLES)?,
            players.whole_or(4, "players", 2..=MOST_PLAYERS)?,
        );
        let (game, threads) =
            (read_game(n.py(), players, &chips, rules, &betting, seed)?, options::threads(threads)?);
        let batch = with_workers(n.py(), threads, None, |workers| Batch::new(game, tables, workers))?;
        Ok(Self { tables, players, actions: batch.action_count(), batch: batch.into(), threads })
    }

    /// Return three arrays for each table's player in turn: observations, masks of allowed actions, and
    /// seats.
    fn observe<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>, Array<'py, i64>)> {
        let Self { tables, players, actions, .. } = *self;
        let arrays = (
            zeros(py, &[tables, observation_size(players)])?,
            zeros(py, &[tables, actions])?,
            zeros(py, &[tables])?,
        );
        let (mut observations, mut masks, mut turns) =
            (arrays.0.readwrite(), arrays.1.readwrite(), arrays.2.readwrite());
        let (observations, masks, turns) =
            (observations.as_slice_mut()?, masks.as_slice_mut()?, turns.as_slice_mut()?);
        let batch = &*self.batch(py);
        with_workers(py, self.threads, None, |workers| batch.observe(observations, masks, turns, workers))?;
        Ok(arrays)
    }

    /// Play one action, by number, at each table. Return every seat's reward in antes, and which hands ended.
    ///
    /// If any action is not allowed, the error names its table, and no table changes.
    fn step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let (py, tables, players) = (actions.py(), self.tables, self.players);
        let (actions, arrays) =
            (read_actions(actions, tables)?, (zeros(py, &[tables, players])?, zeros(py, &[tables])?));
        let (mut rewards, mut ends) = (arrays.0.readwrite(), arrays.1.readwrite());
        let (rewards, ends, batch) = (rewards.as_slice_mut()?, ends.as_slice_mut()?, &mut *self.batch(py));
        py.detach(|| batch.step(&actions, rewards, ends, self.threads))?;
        Ok(arrays)
    }

    /// Return a `View`'s observation, and for each number its `Action`, or None if that is not allowed.
    ///
    /// With this, a trained policy can play at a `Table`.
    #[staticmethod]
    fn encode<'py>(view: &Bound<'py, PyAny>) -> PyResult<Encoded<'py>> {
        let (observation, actions) = encode(read_view(view)?)?;
        imports::numpy(view.py())?;
        Ok((
            PyArray1::from_vec(view.py(), observation),
            actions.into_iter().map(|action| action.map(PyAction)).collect(),
        ))
    }

    fn __len__(&self) -> usize {
        self.tables
    }

    fn __repr__(&self) -> String {
        format!("<Tables: {} of {} players>", self.tables, self.players)
    }
}
