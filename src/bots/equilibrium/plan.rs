//! A tree with a probability for each move and hand, and how those are learnt.

use std::time::Duration;

use super::habits::HabitGains;
use super::hands::HandKinds;
use super::rows::proportions;
use super::tree::{Node, Tree, folds_needlessly};
use super::walk::{Goal, Walk};
use crate::common::error::Result;
use crate::common::parallel::Workers;
use crate::zhajinhua::table::Move;

pub struct Plan {
    pub tree: Tree,
    /// How many kinds of hand a seen player tells apart.
    pub width: usize,
    /// For each decision, move and kind of hand, a weight in proportion to the move's probability.
    pub totals: Vec<f32>,
}

/// How the passes of learning differ from one another.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// One pass in this many tries every move. The others prune the moves that no hand takes, and with them most
    /// of the tree.
    pub full_pass_every: u32,
    /// A pass counts in the average as this power of its number.
    pub recency: i32,
}

/// What is needed only while a plan is being learnt.
pub struct Regrets {
    numbers: Vec<f32>,
    pub passes: u32,
    habit_gains: Option<HabitGains>,
    /// For each player, the `times` of [`Walk::run`] in passes that prune.
    times: [Vec<Duration>; 2],
}

impl Plan {
    pub fn new(tree: Tree, width: usize) -> Self {
        Self { totals: vec![0.0; tree.size(width)], tree, width }
    }

    pub fn no_regrets(&self, habit_gains: Option<HabitGains>) -> Regrets {
        let times = [(); 2].map(|()| vec![Duration::ZERO; self.tree.decisions.len()]);
        Regrets { numbers: vec![0.0; self.totals.len()], passes: 0, habit_gains, times }
    }

    pub fn learn(
        &mut self,
        regrets: &mut Regrets,
        hands: &impl HandKinds,
        (passes, schedule): (u32, Schedule),
        workers: &Workers,
    ) -> Result<()> {
        for _ in 0..passes {
            regrets.passes += 1;
            let age = (regrets.passes as f32).powf(1.5);
            let prunes = !regrets.passes.is_multiple_of(schedule.full_pass_every);
            let goal = Goal::Learn {
                kept: age / (age + 1.0),
                weight: (regrets.passes as f32 / 100.0).powi(schedule.recency),
                prunes,
            };
            for player in 0..2 {
                let habit_gains =
                    regrets.habit_gains.as_ref().filter(|habit_gains| habit_gains.player == player);
                Walk { tree: &self.tree, hands, buckets: None, habit_gains, player, goal }.run(
                    &mut self.totals,
                    &mut regrets.numbers,
                    if prunes { &mut regrets.times[usize::from(player)] } else { &mut [] },
                    workers,
                )?;
            }
        }
        // Early passes play every move equally, so needless folds enter the average. Take them out.
        for (index, decision) in self.tree.decisions.iter().enumerate() {
            if folds_needlessly(self.tree.moves(decision)) {
                self.totals[self.tree.rows(index, self.width).end - 1] = 0.0;
            }
        }
        Ok(())
    }

    /// The value that a walk finds for `player`. `buckets` is as in [`Walk`].
    pub fn walk(
        &mut self,
        player: u8,
        goal: Goal,
        (hands, buckets): (&impl HandKinds, Option<&[u16]>),
        workers: &Workers,
    ) -> Result<f64> {
        Walk { tree: &self.tree, hands, buckets, habit_gains: None, player, goal }.run(
            &mut self.totals,
            &mut [],
            &mut [],
            workers,
        )
    }

    fn width_at(&self, index: usize) -> usize {
        if self.tree.decisions[index].is_seen { self.width } else { 1 }
    }

    /// A row of probabilities for each move of a decision.
    pub fn shares(&self, index: usize) -> Vec<f32> {
        let rows = &self.totals[self.tree.rows(index, self.width)];
        let mut shares = vec![0.0; rows.len()];
        proportions(rows, &mut shares, &mut vec![0.0; self.width_at(index)]);
        shares
    }

    /// Gives `player` a sound move wherever their own play leads with a chance of `rare` or less. What was learnt
    /// there dates from the first few passes, if from any. The `best` kinds of hand, the last ones, never fold.
    pub fn complete(
        &mut self,
        player: u8,
        hands: &impl HandKinds,
        (rare, best): (f32, usize),
        workers: &Workers,
    ) -> Result<()> {
        self.forget(0, player, &[1.0], (rare, best));
        self.walk(player, Goal::Complete, (hands, None), workers).map(drop)
    }

    fn forget(&mut self, index: usize, player: u8, reach: &[f32], (rare, best): (f32, usize)) {
        let (decision, width) = (&self.tree.decisions[index], self.width_at(index));
        let (is_own, is_seen, moves) =
            (decision.player == player, decision.is_seen, self.tree.moves(decision).to_vec());
        let (mut shares, rows) = (self.shares(index), self.tree.rows(index, self.width));
        for ((step, next), (shares, totals)) in
            moves.into_iter().zip(shares.chunks_exact_mut(width).zip(rows.step_by(width)))
        {
            for (column, share) in shares.iter_mut().enumerate().filter(|_| is_own) {
                let chance = reach[column.min(reach.len() - 1)];
                let is_absurd = step == Move::Fold && is_seen && column >= width - best;
                *share *= chance;
                self.totals[totals + column] =
                    if chance > rare && !is_absurd { *share / chance } else { 0.0 };
            }
            if let Node::Decision(next) = next {
                self.forget(next, player, if is_own { shares } else { reach }, (rare, best));
            }
        }
    }

    /// Makes `player` play here as they do in `other`, whose tree leaves out some of their moves.
    pub fn adopt(&mut self, index: usize, player: u8, (other, other_index): (&Self, usize)) {
        let (decision, width) = (&self.tree.decisions[index], self.width_at(index));
        let (is_own, moves) = (decision.player == player, self.tree.moves(decision).to_vec());
        let other_moves = other.tree.moves(&other.tree.decisions[other_index]);
        for ((step, next), start) in moves.into_iter().zip(self.tree.rows(index, self.width).step_by(width)) {
            let at = other_moves.iter().position(|&(other, _)| other == step);
            match at.map(|at| other.tree.start(other_index, other.width) + at * width) {
                Some(from) if is_own => {
                    self.totals[start..][..width].copy_from_slice(&other.totals[from..][..width])
                }
                None if is_own => self.totals[start..][..width].fill(0.0),
                _ => {}
            }
            if let (Node::Decision(next), Some(Node::Decision(other_next))) =
                (next, at.map(|at| other_moves[at].1))
            {
                self.adopt(next, player, (other, other_next));
            }
        }
    }
}
