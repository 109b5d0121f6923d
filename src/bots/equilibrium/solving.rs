//! Finding a [`Strategy`]: for the whole game if its tree is small enough, and otherwise within a horizon.

use std::cell::Cell;
use std::sync::Arc;

use super::classes::Classes;
use super::habits::HabitGains;
use super::hands::HandKinds;
use super::plan::{Plan, Schedule};
use super::play::{MOST_DECISIONS_IN_A_HORIZON, Play, blank_play, bound_trees, classes_of, whole_tree};
use super::strategy::Strategy;
use super::tree::{MOST_ROUNDS, Tree};
use super::walk::Goal;
use crate::common::error::{Error, Result, invalid};
use crate::common::parallel::Workers;
use crate::zhajinhua::Ranking;
use crate::zhajinhua::table::{Betting, BettingOptions};

/// Within a horizon, learning stops at this gap, or at 1/60 of the wanted one if larger. The horizon itself
/// loses far more.
const HORIZON_GAP: f64 = 0.005;
/// With a full pass only one time in six, large games take far more passes.
const PRUNED: Schedule = Schedule { full_pass_every: 4, recency: 8 };
/// What [`Strategy::quick`] can solve before a player grows impatient.
const MOST_QUICK_DECISIONS: usize = 16_000;
const QUICK_PASSES: u32 = 150;
/// Pruning makes a pass cheaper but the first few hundred passes rougher, so short runs and horizons do without.
const UNPRUNED: Schedule = Schedule { full_pass_every: 1, recency: 4 };
/// A player who must end the hand sooner than this loses even to one who always calls.
const EARLIEST_QUICK_HORIZON: u64 = 3;

/// The rounds that can serve as a horizon, with trees of up to `most` decisions.
fn horizons(betting: &Betting, most: usize) -> Vec<u64> {
    let first = betting.compare_from.max(betting.blind_rounds + 1);
    (first..betting.max_rounds.min(MOST_ROUNDS))
        .take_while(|&round| bound_trees(betting, round, most).is_some())
        .collect()
}

/// What the best responses to the two players gain, as a mean.
fn gap(plan: &mut Plan, hands: &impl HandKinds, workers: &Workers) -> Result<f64> {
    Ok((plan.walk(0, Goal::BestResponse, (hands, None), workers)?
        + plan.walk(1, Goal::BestResponse, (hands, None), workers)?)
        / 2.0)
}

/// Learns until the plan's [`gap`] is `wanted` or less. `report` is told how near that is, from 0 to 1.
fn learn_to(
    plan: &mut Plan,
    hands: &impl HandKinds,
    (wanted, schedule): (f64, Schedule),
    workers: &Workers,
    report: impl Fn(f64),
) -> Result<()> {
    let regrets = &mut plan.no_regrets(None);
    let mut passes = 8;
    loop {
        plan.learn(regrets, hands, (passes, schedule), workers)?;
        let gap = gap(plan, hands, workers)?;
        // The gap falls roughly as passes^-1.5.
        report((wanted / gap).powf(2.0 / 3.0).min(1.0));
        if gap <= wanted {
            return Ok(());
        }
        // Measuring costs about ten passes. So first make those that even a gap falling as passes^-3 would need.
        let growth = (gap / wanted).cbrt().clamp(1.05, 2.0) - 1.0;
        passes = ((f64::from(regrets.passes) * growth) as u32).max(8);
    }
}

impl Strategy {
    /// Solving works in `f32`, which cannot be trusted to reach a lower exploitability.
    pub const LEAST_EXPLOITABILITY: f64 = 1e-5;

    pub fn solve(
        ranking: Arc<Ranking>,
        betting: Arc<Betting>,
        wanted: f64,
        workers: &Workers,
    ) -> Result<Self> {
        let (classes, done) = (classes_of(ranking, &betting)?, Cell::new(0.0_f64));
        let workers =
            &Workers { threads: workers.threads, keep_going: &|_| (workers.keep_going)(done.get()) };
        let report = |share: f64| done.set(share.max(done.get()));
        let Some(tree) = whole_tree(&betting, &classes) else {
            return Self::within_a_horizon(classes, betting, wanted, workers, report);
        };
        let mut plan = Plan::new(tree, classes.count());
        learn_to(&mut plan, &classes, (wanted, PRUNED), workers, report)?;
        let mut strategy = Self::unmeasured(classes, betting, Play::Whole(plan));
        strategy.complete(wanted, workers)?;
        Ok(strategy)
    }

    /// Tries one horizon after another, for as long as a later one may still reach `wanted`.
    fn within_a_horizon(
        classes: Classes,
        betting: Arc<Betting>,
        wanted: f64,
        workers: &Workers,
        report: impl Fn(f64),
    ) -> Result<Self> {
        let (rounds, mut classes, mut least) =
            (horizons(&betting, MOST_DECISIONS_IN_A_HORIZON), classes, f64::INFINITY);
        for (&round, later) in rounds.iter().zip((0..rounds.len()).rev()) {
            let Some(mut play) = blank_play(&betting, &classes, Some(round)) else { break };
            if let Play::Bound { plans, buckets, .. } = &mut play {
                for plan in plans.iter_mut() {
                    learn_to(plan, buckets, (HORIZON_GAP.max(wanted / 60.0), UNPRUNED), workers, |_| ())?;
                }
            }
            let mut strategy = Self::unmeasured(classes, betting.clone(), play);
            strategy.complete(f64::INFINITY, workers)?;
            let (gain, reached) = (least - strategy.exploitability, strategy.exploitability);
            if reached <= wanted {
                return Ok(strategy);
            }
            (classes, least) = (strategy.classes, least.min(reached));
            report((wanted / least).powi(8));
            // The gains shrink by a third or more a round, so all later rounds gain at most twice the last one.
            if least - gain * later.min(2) as f64 > wanted {
                break;
            }
        }
        Err(too_large(&betting, &classes, least))
    }

    /// A good strategy for one `seat` in a fraction of a second, if the game has one. The other seat's plan
    /// stays blank, and nothing is measured.
    pub fn quick(ranking: Arc<Ranking>, betting: Arc<Betting>, seat: u8) -> Option<Self> {
        let (classes, workers) =
            (classes_of(ranking, &betting).ok()?, &Workers { threads: None, keep_going: &|_| true });
        // If the whole tree is small enough, put the horizon past the last round, where it restricts neither
        // player.
        let is_short = Tree::new(&betting, None, MOST_QUICK_DECISIONS).is_some();
        let round = if is_short {
            betting.max_rounds + 1
        } else {
            horizons(&betting, MOST_QUICK_DECISIONS).pop().filter(|&round| round >= EARLIEST_QUICK_HORIZON)?
        };
        let mut play = blank_play(&betting, &classes, Some(round))?;
        if let Play::Bound { plans, buckets, .. } = &mut play {
            let plan = &mut plans[usize::from(seat)];
            let regrets = &mut plan.no_regrets(Some(HabitGains::new(&plan.tree, buckets, seat)));
            plan.learn(regrets, buckets, (QUICK_PASSES, UNPRUNED), workers).ok()?;
            plan.complete(seat, buckets, (1e-4, 1), workers).ok()?;
        }
        Some(Self::unmeasured(classes, betting, play))
    }
}

/// `least` is the exploitability that a horizon has reached, if any.
fn too_large(betting: &Betting, classes: &Classes, least: f64) -> Error {
    let shorter = |max_rounds| Betting::new(BettingOptions { max_rounds, ..(**betting).clone() });
    let fits = |&rounds: &u64| shorter(rounds).is_ok_and(|betting| whole_tree(&betting, classes).is_some());
    let exactly = match (1..=MOST_ROUNDS).take_while(fits).last() {
        Some(rounds) => format!("max_rounds={rounds} would fit"),
        None => "it needs fewer stakes".into(),
    };
    // Folding every hand loses only one ante.
    let roughly = if least < 1.0 {
        format!(
            "exploitability={} can be had, and perhaps a little less; or ",
            (least * 100.0).ceil() / 100.0
        )
    } else {
        String::new()
    };
    invalid!("this game is too large to solve so exactly: {roughly}{exactly}")
}
