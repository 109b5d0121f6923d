//! Every way that two players can bet, as the table's own rules offer it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::common::error::{Result, invalid};
use crate::zhajinhua::table::{Betting, BettingOptions, Move, State};

/// A probability takes 8 bytes while the game is being solved.
const MOST_PROBABILITIES: usize = 120_000_000;
const MOST_DECISIONS: usize = 25_000;
/// This keeps the tree shallow enough for any thread's stack.
const MOST_ROUNDS: u64 = 50;

pub enum Node {
    /// The first player's gain in antes with the better hand, an equal one and the worse.
    End([f32; 3]),
    Decision(Box<Decision>),
}

pub struct Decision {
    pub player: u8,
    /// How many cases the player can tell apart: the number of suit classes after looking, and 1 while blind.
    pub width: usize,
    pub moves: Vec<(Move, Node)>,
    /// The number of decisions in this subtree, including this decision.
    pub size: usize,
    tallies: Mutex<Tallies>,
}

/// What a decision has learnt. `regrets` and `totals` each have a row of `width` numbers for each move.
#[derive(Default)]
pub struct Tallies {
    pub regrets: Vec<f32>,
    /// The weighted sum of the strategies so far. Normalised, it is the average strategy.
    pub totals: Vec<f32>,
    /// The last iteration that added to `totals`.
    pub iteration: u32,
    /// This subtree's values, if a worker thread has computed them before the main walk gets here.
    pub values: Option<Vec<f32>>,
}

impl Decision {
    pub fn tallies(&self) -> MutexGuard<'_, Tallies> {
        let mut tallies = self.tallies.lock().unwrap_or_else(PoisonError::into_inner);
        // Allocated on first use, so that a tree built only to be measured needs no memory for them.
        tallies.totals.resize(self.moves.len() * self.width, 0.0);
        tallies
    }
}

impl Node {
    /// The tree, or else an error that says how many rounds would fit.
    pub fn root(betting: &Betting, classes: usize) -> Result<Self> {
        let build = |max_rounds| {
            let betting = Betting::new(BettingOptions { max_rounds, ..(**betting).clone() })
                .ok()
                .filter(|_| max_rounds <= MOST_ROUNDS)?;
            let mut builder = TreeBuilder { betting: &betting, classes, decisions: 0, probabilities: 0 };
            builder.decision(State::new(&[CHIPS; 2], &betting))
        };
        build(betting.max_rounds).ok_or_else(|| {
            let advice = match (1..).take_while(|&rounds| build(rounds).is_some()).last() {
                Some(rounds) => format!("max_rounds={rounds} would fit"),
                None => "it needs fewer stakes".into(),
            };
            invalid!(
                "this game is too large to solve ({MOST_ROUNDS} rounds, {MOST_DECISIONS} decisions and {} million probabilities at most): {advice}",
                MOST_PROBABILITIES / 1_000_000
            )
        })
    }

    /// Collects every decision, in pre-order. Saved strategies depend on this order.
    pub fn decisions<'a>(&'a self, found: &mut Vec<&'a Decision>) {
        if let Self::Decision(decision) = self {
            found.push(decision);
            decision.moves.iter().for_each(|(_, next)| next.decisions(found));
        }
    }
}

/// A stack that no player can exhaust in [`MOST_ROUNDS`] rounds.
const CHIPS: u64 = 1 << 62;

struct TreeBuilder<'a> {
    betting: &'a Betting,
    classes: usize,
    decisions: usize,
    probabilities: usize,
}

impl TreeBuilder<'_> {
    fn decision(&mut self, state: State) -> Option<Node> {
        let (player, before, betting) = (state.turn()?, self.decisions, self.betting);
        let width = if state.seen() >> player & 1 == 1 { self.classes } else { 1 };
        self.decisions += 1;
        self.probabilities += width * state.moves(betting).count();
        if self.decisions > MOST_DECISIONS || self.probabilities > MOST_PROBABILITIES {
            return None;
        }
        let mut moves = Vec::new();
        for (step, _) in state.moves(betting) {
            let after = [0b01, 0b11, 0b10].map(|winners| {
                let mut next = state;
                next.play(player, step, betting, |_| winners).map_or(state, |_| next)
            });
            let gain =
                |end: State| ((end.chips(0) as i64 - CHIPS as i64) as f64 / betting.ante as f64) as f32;
            moves.push((
                step,
                if after[0].turn().is_none() { Node::End(after.map(gain)) } else { self.decision(after[0])? },
            ));
        }
        let size = self.decisions - before;
        Some(Node::Decision(Box::new(Decision { player, width, moves, size, tallies: Mutex::default() })))
    }
}
