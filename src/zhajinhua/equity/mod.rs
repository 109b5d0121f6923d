//! A hand's chances.

mod disjoint;
mod exact;
mod sampled;
mod sampled_ranges;
mod seating;
mod shared_deals;

use self::seating::{Outcomes, Seating, USUAL_SAMPLES};
use super::card::{Card, Cards};
use super::category::Category;
use super::dealing::Dealer;
use super::packed_scores::Score;
use super::ranking::Ranking;
use super::suit_classes::{SuitClasses, representative};
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::parallel::Workers;
use crate::common::seed::seed_or_fresh;

/// The most unknown hands against which every deal is counted.
const MOST_COUNTED: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Equity {
    pub win: f64,
    pub tie: f64,
    pub lose: f64,
    pub share: f64,
    pub exact: bool,
    pub stderr: f64,
}

/// What a player knows.
#[derive(Debug, Clone, Default)]
pub struct Situation {
    /// Up to three cards.
    pub hand: Cards,
    /// How many hands are unknown.
    pub opponents: usize,
    /// A lower bound on each unknown hand. Empty means no bounds, and a single item applies to every
    /// opponent.
    pub at_least: Vec<AtLeast>,
    pub known: Vec<[Card; 3]>,
    pub dead: Cards,
}

#[derive(Debug, Clone, Copy)]
pub enum AtLeast {
    Anything,
    Category(Category),
    Hand([Card; 3]),
}

impl AtLeast {
    fn score(self, ranking: &Ranking) -> Result<Score> {
        match self {
            Self::Anything => Ok(1),
            Self::Hand(cards) => ranking.score(cards),
            Self::Category(category) => Some(ranking.categories[category as usize].start)
                .filter(|&lowest| lowest > 0)
                .ok_or_else(|| {
                    invalid!(
                        "under these rules no hand is '{}'" | "这套规则里没有 '{}' 这种牌型",
                        category.name()
                    )
                }),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Method {
    /// How many deals to sample. With `None` every deal is counted, where that is possible.
    pub samples: Option<u64>,
    pub seed: Option<u64>,
}

/// How often a hand wins, ties and loses at a showdown.
///
/// ```
/// use cardtable::common::parallel::Workers;
/// use cardtable::zhajinhua::{Card, Method, Ranking, Rules, Situation, equity};
///
/// let situation = Situation { hand: Card::read_all("A♠ K♥ J♦")?, opponents: 3, ..Situation::default() };
/// let (ranking, exact) = (Ranking::shared(Rules::STANDARD), Method { samples: None, seed: None });
/// let workers = Workers { threads: None, keep_going: &|_| true };
/// let chances = equity(&situation, &ranking, exact, &workers)?;
/// assert_eq!(format!("{:.4}", chances.win), "0.4094");
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
pub fn equity(situation: &Situation, ranking: &Ranking, method: Method, workers: &Workers) -> Result<Equity> {
    let Situation { hand, opponents, at_least, known, dead } = situation;
    if hand.len() > 3 || method.samples == Some(0) {
        return Err(invalid!("a hand has up to three cards, and a sample at least one deal"));
    }
    let unseen = |hand: &[Card]| {
        ranking.rules.deck_without(hand.iter().chain(known.as_flattened()).chain(dead).copied())
    };
    unseen(hand)?.ensure_enough_for(*opponents, 3 - hand.len())?;
    let floor =
        |seat: usize| at_least.get(seat).or(at_least.last()).map_or(Ok(1), |least| least.score(ranking));
    let floors = (0..*opponents).map(floor).collect::<Result<_>>().map_err(|error| error.at("at_least"))?;
    // Use the suit class's representative, so that hands that differ only by suit get the same sample, and
    // the result matches that of a small `equity_many`.
    let hand = if known.is_empty() && dead.is_empty() { representative(hand, ranking) } else { hand.clone() };
    let known = known.iter().map(|&hand| ranking.score(hand)).collect::<Result<_>>()?;
    let seating = Seating { hand: &hand, floors, known, unseen: unseen(&hand)?, ranking };
    let (outcomes, exact) = match (&hand[..], method.samples) {
        (&[a, b, c], None) if *opponents <= MOST_COUNTED => {
            (exact::outcomes(&seating, ranking.score([a, b, c])?, seating.unseen), true)
        }
        (&[a, b], None) if *opponents < MOST_COUNTED => {
            let mut sums = Outcomes::default();
            for c in seating.unseen.iter() {
                let outcomes = exact::outcomes(&seating, ranking.score([a, b, c])?, unseen(&[a, b, c])?);
                sums.iter_mut().zip(outcomes).for_each(|(sum, count)| *sum += count);
            }
            (sums, true)
        }
        (_, samples) if seating.has_floors() => {
            (sampled_ranges::outcomes(&seating, samples, seed_or_fresh(method.seed)?, workers)?, false)
        }
        (_, samples) => (
            sampled::outcomes(
                &seating,
                samples.unwrap_or(USUAL_SAMPLES),
                seed_or_fresh(method.seed)?,
                workers,
            )?,
            false,
        ),
    };
    if outcomes == Outcomes::default() {
        return Err(invalid!(
            "no deal gives every opponent a hand as high as at_least"
                | "无论怎么发牌，对手都不可能全部达到 at_least"
        ));
    }
    Ok(summarise(outcomes, exact))
}

/// The equity of each class of hand against `opponents` unknown hands.
pub fn equity_many(
    classes: &SuitClasses,
    opponents: usize,
    at_least: &[AtLeast],
    method: Method,
    workers: &Workers,
) -> Result<Vec<Equity>> {
    classes.ranking.rules.deck().ensure_enough_for(opponents.saturating_add(1), 0)?;
    let (ranking, seed) = (classes.ranking, seed_or_fresh(method.seed)?);
    let mut equities = vec![Equity::default(); classes.representatives.len()];
    let is_ordinary = |hand: &Cards| {
        let score = ranking.score_dealt([hand[0], hand[1], hand[2]]);
        ranking.special.start == ranking.special.end
            || !ranking.special.contains(score) && !ranking.beaten.contains(score)
    };
    let (mut shared, mut apart): (Vec<_>, Vec<_>) =
        equities.iter_mut().zip(&classes.representatives).partition(|(_, hand)| is_ordinary(hand));

    let is_plain_sample = (method.samples.is_some() || opponents > MOST_COUNTED)
        && at_least.iter().all(|least| matches!(least, AtLeast::Anything));
    let (deck, samples) = (ranking.rules.deck(), method.samples.unwrap_or(USUAL_SAMPLES));
    match shared_deals::deals_needed(shared.len(), opponents, deck, samples) {
        Some(deals) if is_plain_sample && opponents > 0 => {
            let hands: Vec<_> = shared.iter().map(|(_, hand)| [hand[0], hand[1], hand[2]]).collect();
            let outcomes = shared_deals::outcomes(
                &hands,
                &Dealer::new(deck, opponents, seed)?,
                deals,
                ranking,
                workers,
            )?;
            shared
                .iter_mut()
                .zip(outcomes)
                .for_each(|((result, _), outcomes)| **result = summarise(outcomes, false));
        }
        _ => apart.append(&mut shared),
    }
    workers.each(apart.into_iter(), |(result, hand), stop| {
        let situation =
            Situation { hand: hand.clone(), opponents, at_least: at_least.to_vec(), ..Situation::default() };
        let alone = Workers { threads: Some(1), keep_going: &|_| stop.may_go_on() };
        *result = equity(&situation, ranking, Method { seed: Some(seed), ..method }, &alone)?;
        Ok(())
    })?;
    Ok(equities)
}

fn summarise(outcomes: Outcomes, exact: bool) -> Equity {
    /// The least common multiple of 1..=18, so that any number of winners splits the pot exactly.
    const POT: i128 = 12_252_240;
    let deals: u64 = outcomes.iter().sum();
    let part = |count: u64| count as f64 / deals as f64;
    let payouts =
        || outcomes.iter().zip(0..).map(|(&count, winners)| (count, POT.checked_div(winners).unwrap_or(0)));
    let total_payout = payouts().map(|(count, payout)| i128::from(count) * payout).sum();
    let share = Number::ratio(total_payout, i128::from(deals) * POT).map_or(f64::NAN, |share| share.to_f64());
    let square = |(count, payout)| part(count) * (payout as f64 / POT as f64 - share).powi(2);
    // If every sampled deal ends alike, the formula gives 0. Report instead the error of a sample in which
    // one deal differs, 1 / deals.
    let spread = (payouts().map(square).sum::<f64>() / (deals - 1).max(1) as f64).sqrt();
    let stderr = match (exact, outcomes.contains(&deals)) {
        (true, _) => 0.0,
        (false, true) => 1.0 / deals as f64,
        (false, false) => spread,
    };
    Equity {
        win: part(outcomes[1]),
        tie: part(deals - outcomes[0] - outcomes[1]),
        lose: part(outcomes[0]),
        share,
        exact,
        stderr,
    }
}
