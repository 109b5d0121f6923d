//! A solved game: how good it is, and its probabilities at a table.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::buckets::Buckets;
use super::classes::Classes;
use super::hands::HandKinds;
use super::plan::Plan;
use super::play::{Play, blank_play, classes_of};
use super::tree::Node;
use super::walk::Goal;
use crate::bots::encoding::{offer_of, player_in_turn};
use crate::bots::policy;
use crate::common::error::{Result, invalid};
use crate::common::parallel::Workers;
use crate::zhajinhua::Ranking;
use crate::zhajinhua::table::{Action, Betting, Move, View};

impl Play {
    fn plans(&self) -> &[Plan] {
        match self {
            Self::Whole(plan) => std::slice::from_ref(plan),
            Self::Bound { plans, .. } => &plans[..],
        }
    }

    /// The plans, and the bucket of each class if the plans are by buckets.
    fn parts(&mut self) -> (&mut [Plan], Option<&Buckets>) {
        match self {
            Self::Whole(plan) => (std::slice::from_mut(plan), None),
            Self::Bound { plans, buckets, .. } => (&mut plans[..], Some(buckets)),
        }
    }
}

/// An action, with its probability for each class. A blind player has one probability.
type Row = (Action, Vec<f32>);

pub struct Strategy {
    pub betting: Arc<Betting>,
    /// The first player's expected gain, in antes a hand.
    pub value: f64,
    /// The mean gain of the two players' best responses, in antes a hand.
    pub exploitability: f64,
    pub(super) classes: Classes,
    play: Play,
}

impl Strategy {
    pub(super) fn unmeasured(classes: Classes, betting: Arc<Betting>, play: Play) -> Self {
        Self { betting, value: f64::NAN, exploitability: f64::NAN, classes, play }
    }

    fn blank(ranking: Arc<Ranking>, betting: Arc<Betting>, horizon: Option<u64>) -> Result<Self> {
        let classes = classes_of(ranking, &betting)?;
        let play =
            blank_play(&betting, &classes, horizon).ok_or_else(|| invalid!("its game is too large"))?;
        Ok(Self::unmeasured(classes, betting, play))
    }

    /// How many [`Self::totals`] a strategy for this game has.
    pub fn size_for(ranking: Arc<Ranking>, betting: Arc<Betting>, horizon: Option<u64>) -> Result<usize> {
        Ok(Self::blank(ranking, betting, horizon)?.size())
    }

    /// Rebuilds a strategy from its [`Self::totals`], and measures it again. Unless it `is_complete`, it gets
    /// sound moves where it has none.
    pub fn restore(
        (ranking, betting, horizon): (Arc<Ranking>, Arc<Betting>, Option<u64>),
        mut totals: &[f32],
        is_complete: bool,
        workers: &Workers,
    ) -> Result<Self> {
        let mut strategy = Self::blank(ranking, betting, horizon)?;
        let wanted = strategy.size();
        if totals.len() != wanted || !totals.iter().all(|total| (0.0..1e30).contains(total)) {
            return Err(invalid!("its game needs {wanted} weights, each a finite number of 0 or more"));
        }
        for plan in strategy.play.parts().0 {
            let own = totals.split_off(..plan.totals.len()).unwrap_or_default();
            plan.totals.copy_from_slice(own);
        }
        strategy.measure(workers)?;
        if !is_complete {
            strategy.complete(strategy.exploitability, workers)?;
        }
        Ok(strategy)
    }

    fn size(&self) -> usize {
        self.play.plans().iter().map(|plan| plan.totals.len()).sum()
    }

    pub fn totals(&self) -> Vec<f32> {
        self.play.plans().iter().map(|plan| &plan.totals[..]).collect_vec().concat()
    }

    pub fn horizon(&self) -> Option<u64> {
        if let Play::Bound { round, .. } = self.play { Some(round) } else { None }
    }

    pub fn ranking(&self) -> &Ranking {
        &self.classes.ranking
    }

    /// The fraction of all hands that is in each class, from the worst class to the best.
    pub fn class_weights(&self) -> &[f32] {
        self.classes.weights()
    }

    /// The chips, in antes, that are enough for every line of play.
    pub fn greatest_loss(&self) -> f32 {
        self.play.plans().iter().map(|plan| plan.tree.greatest_loss).fold(0.0, f32::max)
    }

    /// Gives sound moves to the decisions that the strategy's own play seldom or never leads to, and measures it.
    /// If the exploitability then exceeds `most`, it starts again with a stricter meaning of "seldom".
    pub(super) fn complete(&mut self, most: f64, workers: &Workers) -> Result<()> {
        let (learnt, best) =
            (self.totals(), self.classes.better_hands().filter(|&better| better == 0).count());
        for rare in [1e-3, 1e-5, 1e-8, 0.0] {
            let ((plans, buckets), mut learnt) = (self.play.parts(), &learnt[..]);
            for plan in plans.iter_mut() {
                let own = learnt.split_off(..plan.totals.len()).unwrap_or_default();
                plan.totals.copy_from_slice(own);
            }
            for seat in 0..2 {
                let plan = &mut plans[usize::from(seat) % plans.len()];
                match buckets {
                    Some(buckets) => plan.complete(seat, buckets, (rare, 1), workers)?,
                    None => plan.complete(seat, &self.classes, (rare, best), workers)?,
                }
            }
            self.measure(workers)?;
            if self.exploitability <= most {
                break;
            }
        }
        Ok(())
    }

    /// Counts the value and the exploitability over all hands, whatever the plans tell apart.
    pub fn measure(&mut self, workers: &Workers) -> Result<()> {
        let (plans, buckets) = self.play.parts();
        let (hands, last) = ((&self.classes, buckets.map(|buckets| &buckets.of_class[..])), plans.len() - 1);
        let gains = plans[0].walk(1, Goal::BestResponse, hands, workers)?
            + plans[last].walk(0, Goal::BestResponse, hands, workers)?;
        // The second seat's tree has every line that the two seats can play together.
        if let [first, second] = plans {
            second.adopt(0, 0, (first, 0));
        }
        (self.value, self.exploitability) =
            (plans[last].walk(0, Goal::Value, hands, workers)?, (gains / 2.0).max(0.0));
        Ok(())
    }

    /// A row for each action on offer. It is `None` past the horizon, where the strategy's own play never leads.
    pub fn rows(&self, view: &View) -> Result<Option<Vec<Row>>> {
        self.check_game(view)?;
        let Some((plan, index)) = self.decision_of(view)? else { return Ok(None) };
        let (shares, moves) = (plan.shares(index), plan.tree.moves(&plan.tree.decisions[index]));
        let (width, count) =
            (shares.len() / moves.len(), if view.hand.is_some() { self.classes.count() } else { 1 });
        let row = |at: Option<usize>| {
            (0..count).map(|class| at.map_or(0.0, |at| shares[at * width + self.column(class)])).collect()
        };
        Ok(Some(
            view.actions.iter().cloned().zip(places_of_offers(moves, view)?.into_iter().map(row)).collect(),
        ))
    }

    /// The probability of each of the view's actions.
    pub fn probabilities(&self, view: &View) -> Result<SmallVec<[f64; 12]>> {
        self.check_game(view)?;
        self.probabilities_in_a_like_game(view)
    }

    /// Like [`Self::probabilities`], but the caller answers for the view's rules and betting.
    pub fn probabilities_in_a_like_game(&self, view: &View) -> Result<SmallVec<[f64; 12]>> {
        let Some((plan, index)) = self.decision_of(view)? else { return Ok(policy::probabilities(view)) };
        let (rows, moves) =
            (&plan.totals[plan.tree.rows(index, plan.width)], plan.tree.moves(&plan.tree.decisions[index]));
        let column =
            view.hand.and_then(|hand| self.classes.place(hand)).map_or(0, |class| self.column(class));
        let weight = |at: Option<usize>| {
            at.map_or(0.0, |at| f64::from(rows[at * (rows.len() / moves.len()) + column]))
        };
        let weights: SmallVec<[f64; 12]> = places_of_offers(moves, view)?.into_iter().map(weight).collect();
        let sum: f64 = weights.iter().sum();
        Ok(if sum > 0.0 {
            weights.into_iter().map(|weight| weight / sum).collect()
        } else {
            policy::probabilities(view)
        })
    }

    fn column(&self, class: usize) -> usize {
        if let Play::Bound { buckets, .. } = &self.play { buckets.of_class[class].into() } else { class }
    }

    fn check_game(&self, view: &View) -> Result<()> {
        if view.rules != self.ranking().rules || !view.betting.plays_a_hand_like(&self.betting) {
            return Err(invalid!(
                "this strategy was solved for other rules or betting than the table's: see its .rules and .betting"
            ));
        }
        Ok(())
    }

    fn decision_of(&self, view: &View) -> Result<Option<(&Plan, usize)>> {
        let player = player_in_turn(view)?;
        let not_for_two = || invalid!("this strategy is for a hand with two players");
        let [first, _] = &view.live[..] else { return Err(not_for_two()) };
        if view.history.iter().any(|event| !view.live.contains(&event.player)) {
            return Err(not_for_two());
        }
        let plans = self.play.plans();
        let plan = &plans[usize::from(player != first) % plans.len()];
        // A player may look out of turn, but the tree has no such move. So an action waits for its player's
        // turn.
        let (mut index, mut waiting) = (0, SmallVec::<[_; 2]>::new());
        for event in &view.history {
            waiting.push((u8::from(event.player != *first), event));
            while let Some(at) =
                waiting.iter().position(|(seat, _)| *seat == plan.tree.decisions[index].player)
            {
                let (_, event) = waiting.remove(at);
                let is_taken = |step: Move| match step {
                    Move::Raise(level) => event.stake == Some(view.betting.stake(level)),
                    _ => event.kind == step.kind().into(),
                };
                let moves = plan.tree.moves(&plan.tree.decisions[index]);
                let Some(&(_, Node::Decision(next))) = moves.iter().find(|(step, _)| is_taken(*step)) else {
                    return Ok(None);
                };
                index = next;
            }
        }
        Ok(Some((plan, index)))
    }
}

/// For each of the view's actions, its place among `moves`, which may leave some out.
fn places_of_offers(moves: &[(Move, Node)], view: &View) -> Result<SmallVec<[Option<usize>; 12]>> {
    let offers = moves.iter().map(|&(step, _)| offer_of(step, view, |seat| &view.live[seat]));
    let offers: SmallVec<[&Action; 12]> = offers
        .collect::<Option<_>>()
        .ok_or_else(|| invalid!("this strategy is for players with chips enough for every action"))?;
    Ok(view
        .actions
        .iter()
        .map(|action| offers.iter().position(|&offer| std::ptr::eq(offer, action)))
        .collect())
}
