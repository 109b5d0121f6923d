//! One pass over the tree for one player, with all hands at once.
//!
//! Going down, the walk carries the opponent's reach: for each hand, the chance that the opponent plays
//! this way. Coming up, it adds up the player's value for each hand. A blind opponent's reach is a single
//! number, and so is a blind player's value.
//!
//! Regrets are discounted as Brown and Sandholm (2019) advise, with alpha 1.5 and beta 0. Most passes prune the
//! moves that no hand takes, much as in Brown and Sandholm (2015), but on a fixed schedule. A best response
//! never prunes the player's moves, so the exploitability does not rest on that.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::izip;

use super::habits::HabitGains;
use super::hands::HandKinds;
use super::rows::{add, dot, flush_to_zero, give_best_moves, is_all_zero, proportions};
use super::tree::{Node, Tree, folds_needlessly};
use crate::common::error::Result;
use crate::common::parallel::{StopCheck, Stopped, Workers};
use crate::common::simd::widest;
use crate::zhajinhua::table::Move;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Update the player's regrets, keeping this share of the positive ones, and add the opponent's play to
    /// their average strategy with this weight. A pass that `prunes` leaves out what follows any move that
    /// the player now takes with no hand, and keeps that move's regrets as they are.
    Learn { kept: f32, weight: f32, prunes: bool },
    /// Find the value of the best response to the opponent's average strategy.
    BestResponse,
    /// Find the value when both players follow the average strategy. Moves that no hand takes are skipped.
    Value,
    /// Give the player the best move wherever the average strategy has no weight. The opponent is taken to
    /// make every mistake now and then, so that each decision is reached.
    Complete,
}

/// A smaller tree is walked sooner than a thread starts.
const FEW_DECISIONS: usize = 100;
const MISTAKE_RATE: f32 = 1e-4;
const LEAST_REACH: f32 = 1e-25;

/// The numbers of a stretch of decisions, which starts at `start` in the whole plan.
pub struct Tallies<'a> {
    /// The weighted sum of the strategies so far. Normalised, it is the average strategy.
    pub totals: &'a mut [f32],
    /// Empty unless the goal is to learn.
    pub regrets: &'a mut [f32],
    pub start: usize,
}

impl<'a> Tallies<'a> {
    /// Splits off the numbers before `end`.
    fn take_up_to(&mut self, end: usize) -> Self {
        let (start, length) = (std::mem::replace(&mut self.start, end), self.regrets.len());
        let take = |numbers: &mut &'a mut [f32], count| numbers.split_off_mut(..count).unwrap_or_default();
        Self {
            totals: take(&mut self.totals, end - start),
            regrets: take(&mut self.regrets, length.min(end - start)),
            start,
        }
    }
}

#[derive(Clone, Copy)]
struct Reach<'a> {
    /// One chance for all hands, or one for each.
    chances: &'a [f32],
    /// Empty if there is one chance.
    odds: &'a [f32],
}

/// A subtree that any thread may walk.
struct Task {
    index: usize,
    chances: Vec<f32>,
    odds: Vec<f32>,
    values: Vec<f32>,
    took: Duration,
}

/// What a walk does at a small subtree, when threads share the work.
enum Sharing<'a> {
    Nothing,
    /// Notes it as a task, and changes no number of the plan.
    Collect(&'a mut Vec<Task>),
    /// Takes its values from the next task.
    Finish(std::slice::Iter<'a, Task>),
}

pub struct Walk<'a, H> {
    pub tree: &'a Tree,
    pub hands: &'a H,
    /// If the plan is for buckets and `hands` are classes, the bucket of each class.
    pub buckets: Option<&'a [u16]>,
    /// The player's extra gains from opponents who play by habit.
    pub habit_gains: Option<&'a HabitGains>,
    pub player: u8,
    pub goal: Goal,
}

/// What one thread needs beside the [`Walk`].
struct Walker<'a, 'b, 'c> {
    tallies: Tallies<'a>,
    sharing: Sharing<'b>,
    stop: &'c StopCheck<'c>,
}

impl<H: HandKinds> Walk<'_, H> {
    /// The player's value of the game. Threads take whole subtrees, so the result is the same for any
    /// number of threads. They start with the slowest, so as to finish together. Where size does not tell which
    /// those are, `times` keeps for each decision how long its subtree took last; otherwise it is empty.
    pub fn run(
        &self,
        totals: &mut [f32],
        regrets: &mut [f32],
        times: &mut [Duration],
        workers: &Workers,
    ) -> Result<f64> {
        let (root, mut tasks, mut scratch) =
            (Reach { chances: &[1.0], odds: &[] }, Vec::new(), self.scratch());
        let mut from_root = |tallies: Tallies, sharing: Sharing| {
            let mut value = [0.0];
            let walk = |stop: &StopCheck| {
                self.add_values(
                    Node::Decision(0),
                    root,
                    &mut value,
                    &mut Walker { tallies, sharing, stop },
                    &mut scratch,
                )
            };
            workers.alone(walk).map(|()| f64::from(value[0]))
        };
        from_root(Tallies { totals, regrets, start: 0 }, Sharing::Collect(&mut tasks))?;
        let mut rest = Tallies { totals, regrets, start: 0 };
        let mut shared: Vec<_> = tasks
            .iter_mut()
            .map(|task| {
                rest.take_up_to(self.tree.start(task.index, self.columns()));
                let tallies =
                    rest.take_up_to(self.tree.start(self.tree.decisions[task.index].after, self.columns()));
                (task, tallies)
            })
            .collect();
        shared.sort_unstable_by_key(|(task, tallies)| Reverse((times.get(task.index), tallies.totals.len())));
        // A walk may last under a millisecond, so it cannot wait to see whether it is long.
        let delay = if self.tree.decisions.len() < FEW_DECISIONS { Duration::MAX } else { Duration::ZERO };
        workers.fold_after(
            delay,
            shared.into_iter(),
            || self.scratch(),
            |scratch, (task, tallies), stop| {
                let (reach, walker) = (
                    Reach { chances: &task.chances, odds: &task.odds },
                    &mut Walker { tallies, sharing: Sharing::Nothing, stop },
                );
                let started = Instant::now();
                self.add_values(Node::Decision(task.index), reach, &mut task.values, walker, scratch)?;
                task.took = started.elapsed();
                Ok(())
            },
        )?;
        for task in &tasks {
            if let Some(time) = times.get_mut(task.index) {
                *time = task.took;
            }
        }
        Ok(from_root(Tallies { totals, regrets, start: 0 }, Sharing::Finish(tasks.iter()))?)
    }

    /// How many numbers a seen player's row has in the plan.
    fn columns(&self) -> usize {
        self.buckets.and_then(<[u16]>::last).map_or(self.hands.count(), |&last| usize::from(last) + 1)
    }

    /// Room for the rows of every decision on a path.
    fn scratch(&self) -> Vec<f32> {
        vec![0.0; 5 * (self.tree.most_moves_on_a_path + 1) * self.hands.count() + self.hands.scratch_size()]
    }

    /// Adds the player's values at `node` to `values`.
    fn add_values(
        &self,
        node: Node,
        reach: Reach,
        values: &mut [f32],
        walker: &mut Walker,
        scratch: &mut [f32],
    ) -> Result<(), Stopped> {
        widest(
            #[inline(always)]
            || match node {
                Node::End(gains) => {
                    let odds = match reach.odds {
                        [] => (self.hands.against_any(), reach.chances[0]),
                        odds => (odds, 1.0),
                    };
                    self.hands.add_payoff(gains, self.player, odds, values);
                    Ok(())
                }
                Node::Decision(index) if self.is_shared(index, reach, values, &mut walker.sharing) => Ok(()),
                Node::Decision(index) if self.tree.decisions[index].player == self.player => {
                    self.choose(index, reach, values, walker, scratch)
                }
                Node::Decision(index) => self.follow_opponent(index, reach, values, walker, scratch),
            },
        )
    }

    /// Whether the subtree at `index` is a task, and has been dealt with as one.
    #[inline(always)]
    fn is_shared(&self, index: usize, reach: Reach, values: &mut [f32], sharing: &mut Sharing) -> bool {
        let is_small = self.tree.decisions[index].after - index <= (self.tree.decisions.len() / 12).max(16);
        match sharing {
            Sharing::Collect(tasks) if is_small => tasks.push(Task {
                index,
                chances: reach.chances.into(),
                odds: reach.odds.into(),
                values: vec![0.0; values.len()],
                took: Duration::ZERO,
            }),
            Sharing::Finish(tasks) if is_small => {
                tasks.next().into_iter().for_each(|task| add(values, &task.values, 1.0))
            }
            _ => return false,
        }
        true
    }

    /// Writes the probabilities of a decision's moves into `shares`.
    #[inline(always)]
    fn strategy(&self, index: usize, tallies: &Tallies, shares: &mut [f32], scratch: &mut [f32]) {
        let (rows, is_seen) = (self.tree.rows(index, self.columns()), self.tree.decisions[index].is_seen);
        let numbers =
            if matches!(self.goal, Goal::Learn { .. }) { &tallies.regrets } else { &tallies.totals };
        let numbers = &numbers[rows.start - tallies.start..rows.end - tallies.start];
        let (sums, scratch) = scratch.split_at_mut(if is_seen { self.columns() } else { 1 });
        let Some(buckets) = self.buckets.filter(|_| is_seen) else {
            return proportions(numbers, shares, sums);
        };
        proportions(numbers, scratch, sums);
        for (shares, row) in shares.chunks_exact_mut(buckets.len()).zip(scratch.chunks_exact(sums.len())) {
            shares.iter_mut().zip(buckets).for_each(|(share, &bucket)| *share = row[usize::from(bucket)]);
        }
    }

    #[inline(always)]
    fn follow_opponent(
        &self,
        index: usize,
        reach: Reach,
        values: &mut [f32],
        walker: &mut Walker,
        scratch: &mut [f32],
    ) -> Result<(), Stopped> {
        let decision = &self.tree.decisions[index];
        let (moves, width) =
            (self.tree.moves(decision), if decision.is_seen { self.hands.count() } else { 1 });
        walker.stop.tick(1 + width / 16)?;
        let (ranges, scratch) = scratch.split_at_mut(moves.len() * width);
        self.strategy(index, &walker.tallies, ranges, scratch);
        for range in ranges.chunks_exact_mut(width) {
            let next = |share: f32, chance: f32| match self.goal {
                Goal::Complete => (share.max(MISTAKE_RATE) * chance).max(LEAST_REACH),
                _ => flush_to_zero(share * chance),
            };
            match *reach.chances {
                [chance] => range.iter_mut().for_each(|share| *share = next(*share, chance)),
                _ => range
                    .iter_mut()
                    .zip(reach.chances)
                    .for_each(|(share, &chance)| *share = next(*share, chance)),
            }
        }
        if let (Goal::Learn { weight, .. }, false) =
            (self.goal, matches!(walker.sharing, Sharing::Collect(_)))
        {
            let start = self.tree.start(index, self.columns()) - walker.tallies.start;
            add(&mut walker.tallies.totals[start..], ranges, weight);
        }
        let odds_a_move = if decision.is_seen { 3 * width } else { 0 };
        let (odds, scratch) = scratch.split_at_mut(moves.len() * odds_a_move);
        if decision.is_seen {
            self.hands.odds(ranges, odds, scratch);
        }
        for (at, (&(_, next), chances)) in moves.iter().zip(ranges.chunks_exact(width)).enumerate() {
            let has_habit_gains = match (self.habit_gains, next) {
                (Some(gains), Node::Decision(next)) => gains.is_reached[next],
                _ => false,
            };
            if has_habit_gains || !is_all_zero(chances) {
                self.add_values(
                    next,
                    Reach { chances, odds: &odds[at * odds_a_move..][..odds_a_move] },
                    values,
                    walker,
                    scratch,
                )?;
            }
        }
        Ok(())
    }

    /// Whether to leave out a move that leads to `next`, and that the player takes with these `shares`.
    #[inline(always)]
    fn prunes(&self, next: Node, shares: &[f32]) -> bool {
        matches!((self.goal, next), (Goal::Learn { prunes: true, .. } | Goal::Value, Node::Decision(_)))
            && is_all_zero(shares)
    }

    #[inline(always)]
    fn choose(
        &self,
        index: usize,
        reach: Reach,
        values: &mut [f32],
        walker: &mut Walker,
        scratch: &mut [f32],
    ) -> Result<(), Stopped> {
        let (moves, width) = (self.tree.moves(&self.tree.decisions[index]), values.len());
        let (rows, scratch) = scratch.split_at_mut(moves.len() * width);
        match self.habit_gains {
            Some(habit_gains) => {
                rows.copy_from_slice(&habit_gains.gains[self.tree.rows(index, self.columns())])
            }
            None => rows.fill(0.0),
        }
        let (shares, scratch) = scratch.split_at_mut(rows.len());
        if self.goal != Goal::BestResponse {
            self.strategy(index, &walker.tallies, shares, scratch);
        }
        for (&(step, next), row, shares) in
            izip!(moves, rows.chunks_exact_mut(width), shares.chunks_exact(width))
        {
            if self.prunes(next, shares) {
                continue;
            }
            if step == Move::Look {
                // A look gives a value for each hand. The blind player gets their mean.
                let (seen, scratch) = scratch.split_at_mut(self.hands.count());
                seen.fill(0.0);
                self.add_values(next, reach, seen, walker, scratch)?;
                row[0] = dot(seen, self.hands.weights());
            } else {
                self.add_values(next, reach, row, walker, scratch)?;
            }
        }
        if matches!(walker.sharing, Sharing::Collect(_)) {
            return Ok(());
        }
        let start = self.tree.start(index, self.columns()) - walker.tallies.start;
        let sensible = rows.len() - usize::from(folds_needlessly(moves));
        if self.goal == Goal::Complete {
            give_best_moves(&mut walker.tallies.totals[start..][..sensible], rows, width);
            self.strategy(index, &walker.tallies, shares, scratch);
        }
        let own = &mut scratch[..width];
        if self.goal == Goal::BestResponse {
            own.fill(f32::MIN);
            rows.chunks_exact(width)
                .for_each(|row| own.iter_mut().zip(row).for_each(|(best, gain)| *best = best.max(*gain)));
        } else {
            own.fill(0.0);
            for (row, shares) in rows.chunks_exact(width).zip(shares.chunks_exact(width)) {
                izip!(&mut *own, row, shares).for_each(|(value, gain, share)| *value += gain * share);
            }
        }
        if let Goal::Learn { kept, .. } = self.goal {
            let regrets = walker.tallies.regrets[start..][..sensible].chunks_exact_mut(width);
            for (&(_, next), regrets, row, shares) in
                izip!(moves, regrets, rows.chunks_exact(width), shares.chunks_exact(width))
            {
                if self.prunes(next, shares) {
                    continue;
                }
                for (regret, gain, value) in izip!(regrets, row, &*own) {
                    let sum = *regret + (gain - value);
                    *regret = if sum > 0.0 { sum * kept } else { sum * 0.5 - 1e-20 };
                }
            }
        }
        add(values, own, 1.0);
        Ok(())
    }
}
