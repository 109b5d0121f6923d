//! `Tables`.

use std::sync::{Mutex, MutexGuard};

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::{PyTraverseError, PyVisit};

use super::arguments::{Argument, read_game, read_view};
use super::players::{read_bot, take_turn};
use crate::bots::{Batch, encode, observation_size, play_field};
use crate::common::error::Result;
use crate::python::convert::arrays::{IntArray, zeros};
use crate::python::convert::columns::is_set;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::unpoisoned;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::signals::with_workers;
use crate::python::zhajinhua::table::PyAction;
use crate::zhajinhua::MOST_PLAYERS;
use crate::zhajinhua::table::Table;

/// `n` tables that are observed and stepped together, for training a policy.
///
/// >>> tables = Tables(1000, players=2, seed=1)
/// >>> observations, masks, turns = tables.observe()
/// >>> rewards, done = tables.step([0] * 1000)  # the first player folds
/// >>> observations.shape, rewards[0].tolist(), bool(done.all())
/// ((1000, 68), [-1.0, 1.0], True)
///
/// Every hand starts from fresh chips with seat 0, and a finished table deals again by itself.
/// `opponents` is a bot that plays every other seat, so that only seat 0 is ever in turn.
///
/// Hand h of table i has the cards of round `h * n + i` of `deal_many`. There may be a million tables. The
/// seed is drawn once and `Tables` does not pickle, so make one in each worker. A built-in opponent with no
/// seed of its own uses this seed.
///
/// Every release keeps the numbers of the actions:
///
/// - 0 to 5: fold, look, call, all in, accept, refuse
/// - from 6: raise to the second of `stakes`, to the third, and so on
/// - after those: compare with the next seat, with the one after it, and so on
///
/// It also keeps the places of an observation, which is float32, with amounts in antes:
///
/// - 0 to 53: 1 for each of the player's cards, by its int; all 0 while blind
/// - 54: the share of all hands that score lower; 0 while blind
/// - 55, 56, 57: the round, the stake and the pot
/// - then five for each player, the observer first: live, seen, live and earlier in the round than the
///   observer, paid in this hand, chips left
///
/// The order of the bets, and cards seen in a sideshow, are left out.
#[pyclass(name = "Tables", module = "cardtable.bots", frozen)]
pub struct PyTables {
    batch: Mutex<Batch>,
    opponents: Option<Py<PyAny>>,
    /// The same hands as in `batch`, if there are opponents.
    field: Mutex<Vec<Table>>,
    threads: Option<usize>,
    tables: usize,
    players: usize,
    actions: usize,
}

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
type Encoded<'py> = (Bound<'py, PyArray1<f32>>, Vec<Option<PyAction>>);

impl PyTables {
    fn batch(&self, py: Python<'_>) -> MutexGuard<'_, Batch> {
        unpoisoned(self.batch.lock_py_attached(py))
    }

    fn field(&self, py: Python<'_>) -> MutexGuard<'_, Vec<Table>> {
        unpoisoned(self.field.lock_py_attached(py))
    }

    /// The bot plays on copies, and with no lock held: it may raise, or look at these tables.
    fn step_with(
        &self,
        bot: &Bound<'_, PyAny>,
        actions: &[i64],
        rewards: &mut [f32],
        ends: &mut [bool],
    ) -> PyResult<()> {
        let (py, mut decisions) = (bot.py(), 0);
        let (moves, steps, game, mut tables) = {
            let batch = self.batch(py);
            (batch.moves_of(actions)?, batch.steps, batch.game.clone(), self.field(py).clone())
        };
        let states = play_field(&game, &mut tables, &moves, |player, table| {
            take_turn(bot, player, table, &mut decisions, || "This was the bot in opponents=.".into())
        })?;
        let mut batch = self.batch(py);
        batch.step_to(steps, &states, rewards, ends)?;
        *self.field(py) = tables;
        Ok(())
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
        signature = (n, players = Given::OMITTED, *, chips = Given::OMITTED, rules = None, betting = Given::OMITTED, seed = None, threads = None, opponents = None),
        text_signature = "(n, players=4, *, chips=1000, rules=None, betting='standard', seed=None, threads=None, opponents=None)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn new<'py>(
        n: &Bound<'py, PyAny>,
        players: Given,
        chips: Given,
        rules: Argument<'_, 'py>,
        betting: Given,
        seed: Argument,
        threads: Argument,
        opponents: Argument,
    ) -> PyResult<Self> {
        let (tables, players) = (
            options::whole(n, "n", 1..=Batch::MOST_TABLES)?,
            players.whole_or(4, "players", 2..=MOST_PLAYERS)?,
        );
        let (game, threads) =
            (read_game(n.py(), players, &chips, rules, &betting, seed)?, options::threads(threads)?);
        let opponents = opponents.map(read_bot).transpose()?.map(|bot| bot.clone().unbind());
        let whole_tables = if opponents.is_some() { tables as u64 } else { 0 };
        let (field, batch): (Vec<_>, _) = with_workers(n.py(), threads, None, |workers| {
            let field = workers.alone(|stop| {
                (0..whole_tables)
                    .map(|deal| Ok(stop.tick(10)?).and_then(|()| game.table(deal)))
                    .collect::<Result<_>>()
            })?;
            Ok((field, Batch::new(game, tables, workers)?))
        })?;
        Ok(Self {
            tables,
            players,
            actions: batch.action_count(),
            batch: batch.into(),
            threads,
            opponents,
            field: field.into(),
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.opponents)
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
        let (rewards, ends) = (rewards.as_slice_mut()?, ends.as_slice_mut()?);
        if let Some(bot) = &self.opponents {
            self.step_with(bot.bind(py), &actions, rewards, ends)?;
        } else {
            let batch = &mut *self.batch(py);
            py.detach(|| batch.step(&actions, rewards, ends, self.threads))?;
        }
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
