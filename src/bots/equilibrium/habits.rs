//! Opponents who play by habit, as many people do.
//!
//! An equilibrium within a horizon gives a little away even to them. A plan that expects to meet them now and
//! then beats them, and is hardly easier to beat: the restricted Nash response of Johanson, Zinkevich and
//! Bowling (2007).

use super::hands::HandKinds;
use super::tree::{Node, Tree};
use crate::zhajinhua::table::Move;

/// The weight of each habitual opponent in learning, where the best opponent has the weight 1.
const RATE: f32 = 0.03;

#[derive(Clone, Copy)]
struct Habit {
    /// Looks at once, and folds this share of the hands. `None` stays blind.
    folds: Option<f32>,
    /// The share of the hands that it raises with.
    raises: f32,
    /// Whether it compares with the other hands, or only calls.
    compares: bool,
}

const HABITS: [Habit; 7] = [
    Habit { folds: None, raises: 0.0, compares: false },
    Habit { folds: None, raises: 1.0, compares: false },
    Habit { folds: Some(0.0), raises: 0.0, compares: false },
    Habit { folds: Some(0.4), raises: 0.2, compares: false },
    Habit { folds: Some(0.75), raises: 0.0, compares: false },
    Habit { folds: Some(0.5), raises: 0.15, compares: true },
    Habit { folds: Some(0.7), raises: 0.05, compares: true },
];

impl Habit {
    /// The place among `moves` of the one that it takes, when the share `below` of all hands is worse.
    fn choice(self, moves: &[(Move, Node)], below: f32) -> Option<usize> {
        let rank = |step| match step {
            Move::Look if self.folds.is_some() => 0,
            Move::Fold if self.folds.is_some_and(|folds| below < folds) => 1,
            Move::Raise(_) if below > 1.0 - self.raises => 2,
            Move::Compare(_) if self.compares => 3,
            Move::Call | Move::Accept => 4,
            _ => 5,
        };
        (0..moves.len()).min_by_key(|&at| rank(moves[at].0))
    }
}

/// What one player gains from the habits. As these never change, it is worked out once.
pub struct HabitGains {
    pub player: u8,
    /// Laid out as a plan: what each move gains if the hand ends before the player's next decision.
    pub gains: Vec<f32>,
    /// For each decision, whether a habit leads there.
    pub is_reached: Vec<bool>,
}

impl HabitGains {
    pub fn new(tree: &Tree, hands: &impl HandKinds, player: u8) -> Self {
        let (gains, is_reached) = (vec![0.0; tree.size(hands.count())], vec![false; tree.decisions.len()]);
        let mut habit_gains = Self { player, gains, is_reached };
        for habit in HABITS {
            habit_gains.add((tree, hands, habit), Node::Decision(0), &vec![RATE; hands.count()], 0..0);
        }
        habit_gains
    }

    /// `range` has the chance that the opponent comes to `node` with each hand. `row` is the player's last move.
    fn add(
        &mut self,
        game @ (tree, hands, habit): (&Tree, &impl HandKinds, Habit),
        node: Node,
        range: &[f32],
        row: std::ops::Range<usize>,
    ) {
        let count = hands.count();
        let index = match node {
            Node::Decision(index) => index,
            Node::End(_) if row.is_empty() => return,
            Node::End(gains) => {
                let mut odds = vec![0.0; 3 * count];
                hands.odds(range, &mut odds, &mut vec![0.0; hands.scratch_size()]);
                return hands.add_payoff(gains, self.player, (&odds, 1.0), &mut self.gains[row]);
            }
        };
        self.is_reached[index] = true;
        let (decision, first) = (&tree.decisions[index], tree.start(index, count));
        let (moves, width) = (tree.moves(decision), if decision.is_seen { count } else { 1 });
        for (at, &(_, next)) in moves.iter().enumerate() {
            if decision.player == self.player {
                self.add(game, next, range, first + at * width..first + (at + 1) * width);
                continue;
            }
            let taken = |(&chance, &below)| if habit.choice(moves, below) == Some(at) { chance } else { 0.0 };
            let range: Vec<f32> = range.iter().zip(hands.against_any()).map(taken).collect();
            if range.iter().any(|&chance| chance > 0.0) {
                self.add(game, next, &range, row.clone());
            }
        }
    }
}
