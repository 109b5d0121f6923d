//! An equilibrium strategy: solving for it, and looking up its probabilities.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::classes::Classes;
use super::tree::{Decision, Node};
use super::walk::{Goal, Walk, proportions};
use crate::bots::encoding::offer_of;
use crate::bots::players::player_in_turn;
use crate::common::error::{Result, invalid};
use crate::common::parallel::Workers;
use crate::zhajinhua::table::{Action, Betting, BettingOptions, Kind, Move, View};
use crate::zhajinhua::{Ranking, Special235};

pub struct Strategy {
    pub betting: Arc<Betting>,
    /// The first player's expected gain, in antes a hand.
    pub value: f64,
    /// The mean gain of the two players' best responses, in antes a hand.
    pub exploitability: f64,
    classes: Classes,
    root: Node,
}

impl Strategy {
    /// Solving works in `f32`, which cannot be trusted to reach a lower exploitability.
    pub const LEAST_EXPLOITABILITY: f64 = 1e-5;

    fn untrained(ranking: Arc<Ranking>, betting: Arc<Betting>) -> Result<Self> {
        if ranking.rules.special_235 != Special235::Off {
            return Err(invalid!(
                "special_235 leaves the hands without one order, so such a game cannot be solved"
            ));
        }
        if betting.has_bonus() {
            return Err(invalid!(
                "a game with a bonus cannot be solved: its payoffs depend on more than who wins"
            ));
        }
        let classes = Classes::new(ranking);
        let root = Node::root(&betting, classes.count())?;
        Ok(Self { betting, value: 0.0, exploitability: f64::INFINITY, classes, root })
    }

    pub fn solve(
        ranking: Arc<Ranking>,
        betting: Arc<Betting>,
        wanted: f64,
        workers: &Workers,
    ) -> Result<Self> {
        let (mut strategy, done) = (Self::untrained(ranking, betting)?, Cell::new(0.0));
        let workers =
            &Workers { threads: workers.threads, keep_going: &|_| (workers.keep_going)(done.get()) };
        let mut iteration = 0;
        while strategy.exploitability > wanted {
            for _ in 0..4 + iteration / 10 {
                iteration += 1;
                strategy.walk(0, Goal::Learn(iteration), workers)?;
                strategy.walk(1, Goal::Learn(iteration), workers)?;
            }
            strategy.measure(workers)?;
            // Estimate the progress: the exploitability falls roughly as iterations^-1.5.
            done.set((wanted / strategy.exploitability).powf(2.0 / 3.0).min(1.0).max(done.get()));
        }
        strategy.value = strategy.walk(0, Goal::Value, workers)?;
        strategy.decisions().iter().for_each(|decision| decision.tallies().regrets = Vec::new());
        Ok(strategy)
    }

    /// Rebuilds a strategy from its [`Self::totals`], and recomputes its value and exploitability.
    pub fn restore(
        ranking: Arc<Ranking>,
        betting: Arc<Betting>,
        mut totals: &[f32],
        workers: &Workers,
    ) -> Result<Self> {
        let mut strategy = Self::untrained(ranking, betting)?;
        let wanted = strategy.size();
        if totals.len() != wanted || !totals.iter().all(|total| (0.0..1e30).contains(total)) {
            return Err(invalid!("its game needs {wanted} weights, each a finite number of 0 or more"));
        }
        for decision in strategy.decisions() {
            let own;
            (own, totals) = totals.split_at(decision.moves.len() * decision.width);
            decision.tallies().totals.copy_from_slice(own);
        }
        strategy.measure(workers)?;
        strategy.value = strategy.walk(0, Goal::Value, workers)?;
        Ok(strategy)
    }

    /// How many [`Self::totals`] a strategy for this game has.
    pub fn size_for(ranking: Arc<Ranking>, betting: Arc<Betting>) -> Result<usize> {
        Ok(Self::untrained(ranking, betting)?.size())
    }

    fn size(&self) -> usize {
        self.decisions().iter().map(|decision| decision.moves.len() * decision.width).sum()
    }

    /// For each decision, move and class, a weight in proportion to the move's probability.
    pub fn totals(&self) -> Vec<f32> {
        let mut totals = Vec::new();
        self.decisions().iter().for_each(|decision| totals.extend(&decision.tallies().totals));
        totals
    }

    pub fn ranking(&self) -> &Ranking {
        &self.classes.ranking
    }

    /// The fraction of all hands that is in each class, from the worst class to the best.
    pub fn class_weights(&self) -> &[f32] {
        &self.classes.weights
    }

    /// Each action on offer, with its probability for each class. A blind player has one probability per
    /// action.
    pub fn rows(&self, view: &View) -> Result<Vec<(Action, Vec<f32>)>> {
        let decision = self.decision_of(view)?;
        let shares = proportions(&decision.tallies().totals, decision.width);
        let rows = decision.moves.iter().zip(shares.chunks_exact(decision.width));
        rows.map(|((step, _), row)| {
            Some((offer_of(*step, view, |seat| &view.live[seat])?.clone(), row.to_vec()))
        })
        .collect::<Option<_>>()
        .ok_or_else(|| invalid!("this strategy is for players with chips enough for every action"))
    }

    pub fn probabilities(&self, view: &View) -> Result<Vec<(Action, f64)>> {
        let (rows, class) =
            (self.rows(view)?, view.hand.and_then(|hand| self.classes.place(hand)).unwrap_or(0));
        let chance = |row: &[f32]| f64::from(row[class.min(row.len() - 1)]);
        let sum: f64 = rows.iter().map(|(_, row)| chance(row)).sum();
        Ok(rows.into_iter().map(|(action, row)| (action, chance(&row) / sum)).collect())
    }

    fn decision_of(&self, view: &View) -> Result<&Decision> {
        player_in_turn(view)?;
        if view.rules != self.ranking().rules
            || **self.betting != (BettingOptions { first: self.betting.first, ..(**view.betting).clone() })
        {
            return Err(invalid!(
                "this strategy was solved for other rules or betting than the table's: see its .rules and .betting"
            ));
        }
        let not_for_two = || invalid!("this strategy is for a hand with two players");
        let [first, _] = &view.live[..] else { return Err(not_for_two()) };
        let Node::Decision(root) = &self.root else { return Err(not_for_two()) };
        // A player may look out of turn, but the tree has no such move. So an action waits for its player's
        // turn.
        let (mut decision, mut waiting) = (&**root, Vec::new());
        for event in &view.history {
            let action =
                event.action().filter(|_| view.live.contains(&event.player)).ok_or_else(not_for_two)?;
            waiting.push((u8::from(event.player != *first), action));
            while let Some(at) = waiting.iter().position(|(seat, _)| *seat == decision.player) {
                let (_, action) = waiting.remove(at);
                let is_taken = |step: Move| match step {
                    Move::Raise(level) => {
                        action.kind() == Kind::Raise && action.stake() == Some(self.betting.stake(level))
                    }
                    _ => step.kind() == action.kind(),
                };
                let Some((_, Node::Decision(next))) = decision.moves.iter().find(|(step, _)| is_taken(*step))
                else {
                    return Err(not_for_two());
                };
                decision = next;
            }
        }
        Ok(decision)
    }

    fn decisions(&self) -> Vec<&Decision> {
        let mut found = Vec::new();
        self.root.decisions(&mut found);
        found
    }

    fn walk(&self, player: u8, goal: Goal, workers: &Workers) -> Result<f64> {
        Walk { classes: &self.classes, player, goal }.run(&self.root, workers)
    }

    fn measure(&mut self, workers: &Workers) -> Result<()> {
        let gains: Vec<f64> =
            (0..2).map(|player| self.walk(player, Goal::BestResponse, workers)).try_collect()?;
        self.exploitability = ((gains[0] + gains[1]) / 2.0).max(0.0);
        Ok(())
    }
}
