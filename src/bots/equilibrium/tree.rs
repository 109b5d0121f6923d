//! Every way that two players can bet, as the table's own rules offer it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::zhajinhua::table::{Betting, Compare, Move, State};

/// This keeps the tree shallow enough for any thread's stack.
pub const MOST_ROUNDS: u64 = 50;
/// A stack that no player can exhaust in [`MOST_ROUNDS`] rounds.
const CHIPS: u64 = 1 << 62;

/// Binds the player in `seat` to compare or fold in `round` at the latest. The other player is free, so a
/// best response in such a tree is one in the whole game.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub seat: u8,
    pub round: u64,
}

#[derive(Clone, Copy)]
pub enum Node {
    /// The first player's gain in antes with the better hand, an equal one and the worse.
    End([f32; 3]),
    /// An index into `decisions`.
    Decision(usize),
}

pub struct Decision {
    pub player: u8,
    pub is_seen: bool,
    moves: Range<usize>,
    /// How many moves the earlier decisions have: those of blind players, and those of seen players.
    moves_before: [usize; 2],
    /// The index of the first decision past this one's subtree.
    pub after: usize,
}

/// A plan holds a row of numbers for each move of each decision, in this order. A seen player's row has a
/// number for each kind of hand, and a blind player's has one number. Saved strategies depend on the order.
#[derive(Default)]
pub struct Tree {
    /// In pre-order, so each subtree is one stretch.
    pub decisions: Vec<Decision>,
    moves: Vec<(Move, Node)>,
    move_counts: [usize; 2],
    /// The most moves that the decisions on one path have together.
    pub most_moves_on_a_path: usize,
    /// The most that a player can lose, in antes.
    pub greatest_loss: f32,
}

impl Tree {
    /// `None` if it has more than `most` decisions, or the bound player could not compare at the horizon.
    pub fn new(betting: &Betting, horizon: Option<Horizon>, most: usize) -> Option<Self> {
        let mut tree = Self::default();
        tree.most_moves_on_a_path = tree.add(State::new(&[CHIPS; 2], betting), betting, horizon, most)?;
        Some(tree)
    }

    /// Adds the subtree of `state`, and returns the most moves on one of its paths.
    fn add(
        &mut self,
        state: State,
        betting: &Betting,
        horizon: Option<Horizon>,
        most: usize,
    ) -> Option<usize> {
        let (player, index, first) = (state.turn()?, self.decisions.len(), self.moves.len());
        let steps =
            offered(&state, betting, horizon).filter(|_| index < most && state.round() <= MOST_ROUNDS)?;
        let (is_seen, moves) = (state.seen() >> player & 1 == 1, first..first + steps.len());
        self.decisions.push(Decision { player, is_seen, moves, moves_before: self.move_counts, after: 0 });
        self.move_counts[usize::from(is_seen)] += steps.len();
        self.moves.extend(steps.iter().map(|&step| (step, Node::Decision(0))));
        let mut longest = 0;
        for (&step, at) in steps.iter().zip(first..) {
            let after = |winners| {
                let mut next = state;
                next.play(player, step, betting, |_| winners).map_or(state, |_| next)
            };
            if after(0b01).turn().is_some() {
                self.moves[at].1 = Node::Decision(self.decisions.len());
                longest = longest.max(self.add(after(0b01), betting, horizon, most)?);
            } else {
                let gain =
                    |end: State| ((end.chips(0) as i64 - CHIPS as i64) as f64 / betting.ante as f64) as f32;
                let gains = [0b01, 0b11, 0b10].map(after).map(gain);
                self.greatest_loss = self.greatest_loss.max(gains[0]).max(-gains[2]);
                self.moves[at].1 = Node::End(gains);
            }
        }
        self.decisions[index].after = self.decisions.len();
        Some(longest + steps.len())
    }

    #[inline]
    pub fn moves(&self, decision: &Decision) -> &[(Move, Node)] {
        &self.moves[decision.moves.clone()]
    }

    /// Where the rows of the decision at `index` start, if a seen player has `width` kinds of hand. Past the last
    /// decision, that is the size of a plan.
    #[inline]
    pub fn start(&self, index: usize, width: usize) -> usize {
        let [blind, seen] =
            self.decisions.get(index).map_or(self.move_counts, |decision| decision.moves_before);
        blind + seen * width
    }

    #[inline]
    pub fn rows(&self, index: usize, width: usize) -> Range<usize> {
        self.start(index, width)..self.start(index + 1, width)
    }

    pub fn size(&self, width: usize) -> usize {
        self.start(self.decisions.len(), width)
    }
}

/// Whether the last of `moves` folds a hand that could be looked at for nothing. No plan learns to do that.
#[inline]
pub fn folds_needlessly(moves: &[(Move, Node)]) -> bool {
    matches!(moves, [(Move::Look, _), .., (Move::Fold, _)])
}

fn offered(state: &State, betting: &Betting, horizon: Option<Horizon>) -> Option<SmallVec<[Move; 8]>> {
    let mut steps: SmallVec<[Move; 8]> = state.moves(betting).map(|(step, _)| step).collect();
    let Some(Horizon { round, .. }) =
        horizon.filter(|horizon| state.turn() == Some(horizon.seat) && horizon.round <= betting.max_rounds)
    else {
        return Some(steps);
    };
    // Where a seen player may not challenge a blind one, looking first could leave nothing but to fold.
    if betting.compare != Compare::Anyone && state.seen() == 0 {
        steps.retain(|step| *step != Move::Look);
    }
    if state.round() >= round {
        steps.retain(|step| matches!(step, Move::Look | Move::Compare(_) | Move::Fold));
    }
    (steps.len() > 1).then_some(steps)
}
