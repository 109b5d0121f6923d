//! `Betting`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::common::error::invalid;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::{Discard, is_mapping};
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::value_objects::{self, options_methods};
use crate::python::zhajinhua::rules::read_category;
use crate::zhajinhua::table::{Betting, BettingOptions, Compare, First};
use crate::zhajinhua::{Category, Rules};

/// How a table bets, in whole play chips. The defaults are the preset "standard".
///
/// - `ante`: what each player pays to be dealt in. `stakes` and `pot_limit` count antes.
/// - `stakes`: the stake starts at the first. A turn costs the stake while blind, and twice that after
///   looking.
/// - `jumps`: a raise may be to any higher stake, and not only to the next.
/// - `compare`: against "anyone", only between the "last_two", or that and the "sideshow" of Teen Patti.
/// - `compare_from`, `compare_cost`: the first round with comparing, and its cost in prices.
/// - `blind_rounds`: how many rounds go by with no looking or comparing.
/// - `max_rounds`, `pot_limit`: when the live hands go to a showdown.
/// - `all_in`: a player who cannot call may stake what is left against all the live hands.
/// - `bonus`: by category, the antes (喜钱) that each of the others pays to a winner with such a hand.
/// - `first`: who starts the next hand: the "next" seat, the "winner", or the seat "after_winner".
/// - `look_to_compare`: only a player who has looked may ask for a comparison.
/// - `rules`: the preset that ranks the hands, unless a table is given `rules=`.
///
/// >>> Betting(ante=10).replace(blind_rounds=1)
/// Betting(ante=10, blind_rounds=1)
///
/// With "last_two", a seen player may not challenge a blind one. "sideshow" adds to that: while more than
/// two are left, a seen player may pay to challenge the seen player just before them, who must accept,
/// refuse or fold. The turn then passes on from the challenger.
///
/// A winner with a `bonus` shows the hand. Each other player who was dealt in and has not left pays it
/// once, or what they have. Tied winners split the bonus as they do the pot, with odd chips going one each
/// from the first player on, and the earliest of them is the winner for `first`.
///
/// A table whose `hands` are `Hand` objects with rules of their own ranks by those. If neither those nor
/// the betting's are standard, and they differ, it refuses.
///
/// The presets depart from the published rules of Teen Patti and brag:
///
/// - The hands are shown after 20 rounds (`max_rounds` may be up to 10,000), and in Teen Patti at a pot of
///   1,024 antes (`pot_limit=None` lifts that).
/// - The stakes are a fixed ladder, and not any amount. For brag, `stakes=range(1, 101)` comes nearer.
/// - In Teen Patti, A-2-3 ranks second and not first: pass `rules=TEEN_PATTI.replace(a23="highest")`. A
///   third player may be blind during a sideshow.
/// - In brag, the deck is shuffled for every hand, and not only after a prial. Both hands of a comparison
///   are shown, and a blind player who is left alone takes the pot.
#[pyclass(name = "Betting", module = "cardtable.zhajinhua", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBetting(pub Arc<Betting>);

options_methods! {
    PyBetting,
    #[new]
    #[pyo3(
        signature = (*, ante = Given::OMITTED, stakes = Given::OMITTED, jumps = Given::OMITTED, compare = Given::OMITTED, compare_from = Given::OMITTED, compare_cost = Given::OMITTED, blind_rounds = Given::OMITTED, max_rounds = Given::OMITTED, pot_limit = None, all_in = Given::OMITTED, bonus = None, first = Given::OMITTED, look_to_compare = Given::OMITTED, rules = Given::OMITTED),
        text_signature = "(*, ante=1, stakes=(1, 2, 5, 10), jumps=True, compare='anyone', compare_from=2, compare_cost=2, blind_rounds=0, max_rounds=20, pot_limit=None, all_in=True, bonus=None, first='next', look_to_compare=False, rules='standard')"
    )]
    #[expect(clippy::too_many_arguments, reason = "one for each keyword")]
    fn new(
        ante: Given,
        stakes: Given,
        jumps: Given,
        compare: Given,
        compare_from: Given,
        compare_cost: Given,
        blind_rounds: Given,
        max_rounds: Given,
        pot_limit: Option<&Bound<'_, PyAny>>,
        all_in: Given,
        bonus: Option<&Bound<'_, PyAny>>,
        first: Given,
        look_to_compare: Given,
        rules: Given,
    ) -> PyResult<Self> {
        let (usual, most_rounds) = (BettingOptions::standard(), BettingOptions::MOST_ROUNDS);
        let read_stakes = |stakes| {
            each(BettingOptions::MOST_STAKES, &stakes, "stakes must be a short list of ints", |stake| {
                options::whole(stake, "each of stakes", BettingOptions::STAKES)
            })
        };
        let read_compare = |word| options::word(&word, "compare", Compare::NAMED);
        let read_limit = |limit| options::whole(limit, "pot_limit", BettingOptions::POT_LIMITS);
        let read_preset = |word| options::word(&word, "rules", &Rules::presets().map(|(name, _)| (name, name)));
        let options = BettingOptions {
            ante: ante.whole_or(usual.ante, "ante", BettingOptions::ANTES)?,
            stakes: stakes.0.map_or(Ok(usual.stakes), read_stakes)?,
            jumps: jumps.flag_or(usual.jumps, "jumps")?,
            compare: compare.0.map_or(Ok(usual.compare), read_compare)?,
            compare_from: compare_from.whole_or(usual.compare_from, "compare_from", 1..=most_rounds)?,
            compare_cost: compare_cost.whole_or(usual.compare_cost, "compare_cost", BettingOptions::COMPARE_COSTS)?,
            blind_rounds: blind_rounds.whole_or(usual.blind_rounds, "blind_rounds", 0..=most_rounds)?,
            max_rounds: max_rounds.whole_or(usual.max_rounds, "max_rounds", 1..=most_rounds)?,
            pot_limit: pot_limit.map(read_limit).transpose()?,
            all_in: all_in.flag_or(usual.all_in, "all_in")?,
            bonus: bonus.map_or(Ok(usual.bonus), read_bonus)?,
            first: first.0.map_or(Ok(usual.first), |word| options::word(&word, "first", First::NAMED))?,
            look_to_compare: look_to_compare.flag_or(usual.look_to_compare, "look_to_compare")?,
            rules: rules.0.map_or(Ok(usual.rules), read_preset)?,
        };
        Ok(Self(Betting::new(options)?.into()))
    }

    /// Return the preset "standard", "teen_patti" or "brag", for example to `replace` some of its options.
    #[staticmethod]
    fn preset(name: Given) -> PyResult<Self> {
        read_betting(&name).map(Self)
    }

    /// The stakes, in antes, lowest first.
    #[getter]
    fn stakes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.stakes)
    }

    /// What each player pays to be dealt in.
    #[getter]
    fn ante(&self) -> u64 {
        self.0.ante
    }

    /// Whether a raise may skip stakes.
    #[getter]
    fn jumps(&self) -> bool {
        self.0.jumps
    }

    /// Who may be compared against.
    #[getter]
    fn compare(&self) -> &'static str {
        self.0.compare.name()
    }

    /// The first round with comparing.
    #[getter]
    fn compare_from(&self) -> u64 {
        self.0.compare_from
    }

    /// What comparing costs, in prices.
    #[getter]
    fn compare_cost(&self) -> u64 {
        self.0.compare_cost
    }

    /// How many rounds go by with no looking or comparing.
    #[getter]
    fn blind_rounds(&self) -> u64 {
        self.0.blind_rounds
    }

    /// The round after which the live hands go to a showdown.
    #[getter]
    fn max_rounds(&self) -> u64 {
        self.0.max_rounds
    }

    /// The pot, in antes, at which they do; or None.
    #[getter]
    fn pot_limit(&self) -> Option<u64> {
        self.0.pot_limit
    }

    /// Whether a player who cannot call may go all in.
    #[getter]
    fn all_in(&self) -> bool {
        self.0.all_in
    }

    /// The antes that a winner's hand earns from each of the others, by `Category`; or None.
    #[getter]
    fn bonus<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        bonus_by(py, &self.0, |category| imports::categories(py)?.get_item(category as usize))
    }

    /// Who starts the next hand.
    #[getter]
    fn first(&self) -> &'static str {
        self.0.first.name()
    }

    /// Whether only a player who has looked may ask for a comparison.
    #[getter]
    fn look_to_compare(&self) -> bool {
        self.0.look_to_compare
    }

    /// The name of the preset that ranks the hands, unless a table is given `rules=`.
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules
    }

    /// Return the options as a dict that JSON can hold and `Betting(**options)` takes.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let names = "ante stakes jumps compare compare_from compare_cost blind_rounds max_rounds pot_limit all_in bonus first look_to_compare rules";
        let options = value_objects::attributes(slf, &names.split(' ').collect::<Vec<_>>())?;
        options.set_item("stakes", &slf.get().0.stakes)?;
        options.set_item("bonus", bonus_by(slf.py(), &slf.get().0, |category| Ok(category.name()))?)?;
        Ok(options)
    }
}

fn bonus_by<'py, K: IntoPyObject<'py>>(
    py: Python<'py>,
    betting: &Betting,
    key: impl Fn(Category) -> PyResult<K>,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let bonus = PyDict::new(py);
    for (category, antes) in
        Category::ALL.into_iter().zip(betting.bonus).rev().filter(|&(_, antes)| antes > 0)
    {
        bonus.set_item(key(category)?, antes)?;
    }
    Ok(betting.has_bonus().then_some(bonus))
}

fn read_bonus(given: &Bound<'_, PyAny>) -> PyResult<[u64; Category::ALL.len()]> {
    const WANTED: &str = "bonus must be a dict from categories to antes, such as {'trips': 10}";
    if !is_mapping(given)? {
        return Err(wrong_type(WANTED, given));
    }
    let read = |key: &Bound<'_, PyAny>| {
        Ok((
            read_category(key, "bonus")?,
            options::whole(&given.get_item(key)?, "a bonus", BettingOptions::BONUSES)?,
        ))
    };
    let mut bonus = [None; Category::ALL.len()];
    for (category, antes) in each(2 * bonus.len(), given, WANTED, read)? {
        if bonus[category as usize].replace(antes).is_some() {
            return Err(invalid!("bonus names {} twice" | "bonus 里 {} 出现了两次", category.name()).into());
        }
    }
    Ok(bonus.map(|antes| antes.unwrap_or(0)))
}

/// The argument `betting=`.
pub fn read_betting(betting: &Given) -> PyResult<Arc<Betting>> {
    let Some(given) = betting.0.as_ref().filter(|given| !given.is_none()) else {
        return Ok(Betting::new(BettingOptions::standard())?.into());
    };
    if let Ok(betting) = given.cast_exact::<PyBetting>() {
        return Ok(betting.get().0.clone());
    }
    let name = given
        .cast::<PyString>()
        .or_none()
        .ok_or_else(|| wrong_type("betting must be a Betting or a preset's name", given))?;
    Ok(Betting::named(&name.to_string_lossy())?.into())
}
