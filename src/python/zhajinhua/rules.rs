//! `Rules`.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::common::error::invalid;
use crate::common::notation::read_rank;
use crate::common::text::quote;
use crate::python::convert::expected::Discard;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::imports::categories;
use crate::python::value_objects::{self, options_methods};
use crate::zhajinhua::{
    A23, Card, Category, CategoryOrder, RANKS, Ranking, Ranks, RuleOptions, Rules, Special235, SuitTies,
};

/// A table's rules. The defaults are `STANDARD`.
///
/// - `order`: the categories or their names, best first, high card last. One left out does not exist.
/// - `a23`: A-2-3 is "none" (no straight), the "lowest" straight, the "second" or the "highest".
/// - `special_235`: a 2-3-5 that is no flush beats all "trips", or three "aces" only; or "off".
/// - `top_trips`: a rank whose trips beat all others.
/// - `suit_ties`: equal ranks go by suit (♠ ♥ ♣ ♦) for "none", "straights" or "all".
/// - `lowest_rank`: 2..10, for a short deck.
/// - `jokers`, `wild_ranks`: 0..2 jokers, and ranks, that stand for whichever card is best.
/// - `reverse`: the worst hand wins.
///
/// >>> STANDARD.replace(special_235="aces", jokers=2)
/// Rules(special_235='aces', jokers=2)
///
/// A hand takes the best category that it fits: trips fit pair too, and a straight flush fits flush and
/// straight. K-A-2 is never a straight, and in a short deck the ace never runs low.
///
/// Under `suit_ties`, cards are compared from the highest rank, a pair before its odd card, the higher suit
/// first; a lowest A-2-3 runs 3, 2, A. "straights" takes in straight flushes.
///
/// A wild card stands for any card of the deck but one that the hand is using. Such a hand ties with its
/// natural equal, and is never a special 2-3-5.
///
/// `special_235` cannot go with `reverse`, a short deck or an order without trips. `reverse` cannot go with
/// wild cards.
#[pyclass(name = "Rules", module = "cardtable.zhajinhua", frozen, eq, hash)]
pub struct PyRules {
    pub rules: Rules,
    ranking: OnceLock<Arc<Ranking>>,
}

impl PartialEq for PyRules {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Hash for PyRules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rules.hash(hasher);
    }
}

impl From<Rules> for PyRules {
    fn from(rules: Rules) -> Self {
        Self { rules, ranking: OnceLock::new() }
    }
}

impl PyRules {
    #[inline]
    pub fn ranking(&self) -> &Ranking {
        self.ranking.get_or_init(|| Ranking::shared(self.rules))
    }
}

options_methods! {
    PyRules,
    #[new]
    #[pyo3(
        signature = (*, order = Given::OMITTED, a23 = Given::OMITTED, special_235 = Given::OMITTED, top_trips = None, suit_ties = Given::OMITTED, lowest_rank = Given::OMITTED, jokers = Given::OMITTED, wild_ranks = Given::OMITTED, reverse = Given::OMITTED),
        text_signature = "(*, order=('trips', 'straight_flush', 'flush', 'straight', 'pair', 'high_card'), a23='lowest', special_235='off', top_trips=None, suit_ties='none', lowest_rank=2, jokers=0, wild_ranks=(), reverse=False)"
    )]
    #[expect(clippy::too_many_arguments, reason = "one for each keyword")]
    fn new(
        order: Given,
        a23: Given,
        special_235: Given,
        top_trips: Option<&Bound<'_, PyAny>>,
        suit_ties: Given,
        lowest_rank: Given,
        jokers: Given,
        wild_ranks: Given,
        reverse: Given,
    ) -> PyResult<Self> {
        let usual = RuleOptions::STANDARD;
        let options = RuleOptions {
            order: order.0.map_or(Ok(usual.order), |order| {
                PyResult::Ok(CategoryOrder::new(&each(
                    Card::COUNT,
                    &order,
                    "order must be a list of categories",
                    |given| read_category(given, "order"),
                )?)?)
            })?,
            a23: word(&a23, "a23", usual.a23, A23::NAMED)?,
            special_235: word(&special_235, "special_235", usual.special_235, Special235::NAMED)?,
            top_trips: top_trips.map(|given| rank(given, "top_trips", RANKS)).transpose()?,
            suit_ties: word(&suit_ties, "suit_ties", usual.suit_ties, SuitTies::NAMED)?,
            lowest_rank: lowest_rank
                .0
                .map_or(Ok(usual.lowest_rank), |given| rank(&given, "lowest_rank", RuleOptions::LOWEST_RANKS))?,
            jokers: jokers.whole_or(usual.jokers, "jokers", RuleOptions::JOKERS)?,
            wild_ranks: wild_ranks.0.map_or(Ok(usual.wild_ranks), |ranks| {
                each(Card::COUNT, &ranks, "wild_ranks must be a list of ranks", |given| {
                    rank(given, "each of wild_ranks", RANKS)
                })
                .and_then(|ranks| Ok(Ranks::of(&ranks)?))
            })?,
            reverse: reverse.flag_or(usual.reverse, "reverse")?,
        };
        Ok(Rules::new(options)?.into())
    }

    /// The categories that exist, best first.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.rules.order.best_first().collect::<Vec<_>>())
    }

    /// Where A-2-3 stands among the straights.
    #[getter]
    fn a23(&self) -> &'static str {
        self.rules.a23.name()
    }

    /// What a 2-3-5 that is no flush beats.
    #[getter]
    fn special_235(&self) -> &'static str {
        self.rules.special_235.name()
    }

    /// The rank whose trips beat all others, or None.
    #[getter]
    fn top_trips(&self) -> Option<u8> {
        self.rules.top_trips
    }

    /// Which hands have their ties broken by suit.
    #[getter]
    fn suit_ties(&self) -> &'static str {
        self.rules.suit_ties.name()
    }

    /// The lowest rank in the deck.
    #[getter]
    fn lowest_rank(&self) -> u8 {
        self.rules.lowest_rank
    }

    /// How many jokers the deck has.
    #[getter]
    fn jokers(&self) -> u8 {
        self.rules.jokers
    }

    /// The ranks that are wild, highest first.
    #[getter]
    fn wild_ranks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.rules.wild_ranks.highest_first().collect::<Vec<_>>())
    }

    /// Whether the worst hand wins.
    #[getter]
    fn reverse(&self) -> bool {
        self.rules.reverse
    }

    /// Return the options as a dict that JSON can hold and `Rules(**options)` takes.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let names = [
            "order",
            "a23",
            "special_235",
            "top_trips",
            "suit_ties",
            "lowest_rank",
            "jokers",
            "wild_ranks",
            "reverse",
        ];
        let (options, rules) = (value_objects::attributes(slf, &names)?, slf.get().rules);
        options.set_item("order", rules.order.best_first().map(Category::name).collect::<Vec<_>>())?;
        options
            .set_item("wild_ranks", rules.wild_ranks.highest_first().map(u32::from).collect::<Vec<_>>())?;
        Ok(options)
    }

}

impl<'py> IntoPyObject<'py> for Category {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        categories(py)?.get_item(self as u8)
    }
}

fn word<T: Clone>(given: &Given, option: &str, default: T, choices: &[(&str, T)]) -> PyResult<T> {
    given.0.as_ref().map_or(Ok(default), |given| options::word(given, option, choices))
}

pub fn read_category(given: &Bound<'_, PyAny>, option: &str) -> PyResult<Category> {
    match given.cast::<PyString>().or_none() {
        Some(name) => Ok(Category::named(&name.to_string_lossy()).map_err(|error| error.at(option))?),
        None => {
            Ok(Category::ALL[options::whole(given, &format!("a category in {option}, if no name,"), 0..=5)?])
        }
    }
}

fn rank(given: &Bound<'_, PyAny>, option: &str, range: RangeInclusive<u8>) -> PyResult<u8> {
    let highest = *range.end();
    let Ok(text) = given.cast::<PyString>() else { return options::whole(given, option, range) };
    let text = text.to_string_lossy();
    let rank = read_rank(&text).filter(|&rank| rank <= highest);
    Ok(rank.ok_or_else(|| {
        invalid!(
            "{option} must be a rank from 2 to {highest}, not {}"
                | "{option} 必须是 2 到 {highest} 的点数，不能是 {}",
            quote(&text)
        )
    })?)
}
