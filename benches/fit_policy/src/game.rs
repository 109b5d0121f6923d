//! A hand that is cheap to copy, and the players of the league.

use std::sync::Arc;

use cardtable::bots::policy::{BettingHistory, CHOICES, Choice, Spot, Weights, evaluate};
use cardtable::common::seed::Draws;
use cardtable::zhajinhua::table::{Betting, Move, State, seats_in};

pub const MOST_SEATS: usize = 8;

pub fn uniform(draws: &mut Draws) -> f32 {
    draws.below(1 << 24) as f32 / (1 << 24) as f32
}

/// A hand's cards are only its percentile, which is all that the players use of them.
#[derive(Clone, Copy)]
pub struct Hand<'a> {
    pub state: State,
    betting: &'a Betting,
    percentiles: [f32; MOST_SEATS],
    conducts: [BettingHistory; MOST_SEATS],
}

impl<'a> Hand<'a> {
    pub fn new(stacks: &[u64], betting: &'a Betting, draws: &mut Draws) -> Self {
        let percentiles = std::array::from_fn(|_| uniform(draws));
        Self { state: State::new(stacks, betting), betting, percentiles, conducts: Default::default() }
    }

    /// Gives `decide` what the player in `seat` knows, and returns its result and the move of each choice.
    pub fn consider<T>(&self, seat: u8, decide: impl FnOnce(&Spot) -> T) -> (T, [Option<Move>; CHOICES]) {
        let (mut moves, conduct) = ([None; CHOICES], |seat: u8| self.conducts[usize::from(seat)]);
        for (step, _) in self.state.moves(self.betting) {
            let choice = match (step, moves[Choice::Compare as usize]) {
                (Move::Fold, _) => Choice::Fold,
                (Move::Look, _) => Choice::Look,
                (Move::Call | Move::Refuse, _) => Choice::Call,
                (Move::Raise(_), _) if moves[Choice::RaiseLeast as usize].is_none() => Choice::RaiseLeast,
                (Move::Raise(_), _) => Choice::RaiseMost,
                (Move::Compare(other), Some(Move::Compare(known)))
                    if conduct(known).menace() <= conduct(other).menace() =>
                {
                    continue;
                }
                _ => Choice::Compare,
            };
            moves[choice as usize] = Some(step);
        }
        let (mut others, mut count) = ([BettingHistory::default(); MOST_SEATS], 0);
        for other in seats_in(self.state.live() & !(1 << seat)) {
            (others[count], count) = (conduct(other), count + 1);
        }
        let spot = Spot {
            percentile: conduct(seat).is_seen.then(|| self.percentiles[usize::from(seat)]),
            own: conduct(seat),
            others: &others[..count],
            round: self.state.round(),
            stake: self.betting.stake(self.state.level()),
            pot: self.state.pot(),
            chips: self.state.chips(seat),
            is_asked: self.state.challenger().is_some(),
            is_offered: moves.map(|step| step.is_some()),
            betting: self.betting,
        };
        (decide(&spot), moves)
    }

    pub fn play(&mut self, seat: u8, step: Move) {
        let percentile = |seat: &u8| self.percentiles[usize::from(*seat)];
        let judge = |seats| {
            seats_in(seats)
                .max_by(|one, other| percentile(one).total_cmp(&percentile(other)))
                .map_or(0, |seat| 1 << seat)
        };
        let outcome = self.state.play(seat, step, self.betting, judge).expect("the move was on offer");
        self.conducts[usize::from(seat)].note(step.kind().into());
        seats_in(outcome.compared)
            .filter(|&seat| Some(seat) != outcome.loser)
            .for_each(|seat| self.conducts[usize::from(seat)].wins += 1);
    }

    pub fn take_turn(&mut self, seat: u8, player: &Player, draws: &mut Draws) {
        let (choice, moves) = self.consider(seat, |spot| player.choose(spot, draws));
        self.play(seat, moves[choice].expect("players choose what is on offer"));
    }

    /// The chips of `seat` once it is out or the hand is over.
    pub fn play_out(mut self, seat: u8, players: &[&Player], draws: &mut Draws) -> f32 {
        while let Some(turn) = self.state.turn().filter(|_| self.state.live() >> seat & 1 == 1) {
            self.take_turn(turn, players[usize::from(turn)], draws);
        }
        self.state.chips(seat) as f32
    }
}

#[derive(Clone)]
pub enum Player {
    Network(Arc<Weights>),
    /// The family of `benches/rivals.py`, with each of its eight numbers from 0 to 1.
    Rival([f32; 8]),
    /// Looks or not; then folds below one percentile, raises above another, and between them makes this choice.
    Style {
        looks: bool,
        folds: f32,
        raises: f32,
        middling: Choice,
    },
    Random,
}

impl Player {
    fn choose(&self, spot: &Spot, draws: &mut Draws) -> usize {
        use Choice::{Call, Compare, Fold, Look, RaiseLeast, RaiseMost};
        let first = |wanted: &[Choice]| {
            wanted
                .iter()
                .chain(&[Call, Compare, Fold])
                .map(|&choice| choice as usize)
                .find(|&at| spot.is_offered[at])
                .unwrap_or(0)
        };
        let pick = |chances: [f32; CHOICES], mut random: f32| {
            chances.iter().position(|chance| (random -= chance, random < 0.0).1).unwrap_or_else(|| first(&[]))
        };
        match (self, spot.percentile) {
            (Self::Network(weights), _) => {
                pick(evaluate(weights, &spot.inputs(), spot.allowed()).chances, uniform(draws))
            }
            (Self::Random, _) => {
                let count = spot.is_offered.iter().filter(|&&is_offered| is_offered).count() as f32;
                pick(
                    spot.is_offered.map(|is_offered| if is_offered { 1.0 / count } else { 0.0 }),
                    uniform(draws),
                )
            }
            (&Self::Style { looks, middling, .. }, None) => first(&[if looks { Look } else { middling }]),
            (&Self::Style { folds, raises, middling, .. }, Some(rank)) => first(&[if rank < folds {
                Fold
            } else if rank > raises {
                RaiseLeast
            } else {
                middling
            }]),
            (&Self::Rival([narrow, crowd, value, jump, bluff_under, bluff_jump, keep, pot_odds]), rank) => {
                let bets: i32 =
                    spot.others.iter().map(|other| i32::from(other.bets) + i32::from(other.raises)).sum();
                let (stake, pot) = (spot.stake as f32, spot.pot as f32);
                let Some(rank) = rank else {
                    return first(if bets == 0 && stake <= 10.0 { &[Call, Look] } else { &[Look] });
                };
                let width = narrow.powi(bets) / (spot.others.len() as f32).powf(crowd);
                let raise =
                    |jump: f32| first(if jump > 0.5 { &[RaiseMost, RaiseLeast] } else { &[RaiseLeast] });
                match () {
                    () if spot.is_asked => first(&[if rank > 1.0 - value * width { Call } else { Compare }]),
                    () if rank > 1.0 - value * width || !spot.is_offered[Call as usize] => raise(jump),
                    () if spot.is_offered[RaiseLeast as usize]
                        && bets <= 1
                        && stake < 5.0
                        && rank < bluff_under =>
                    {
                        raise(bluff_jump)
                    }
                    () if rank > 1.0 - keep * width * (pot / (pot + 4.0 * stake)).powf(2.0 * pot_odds) => {
                        first(&[Compare])
                    }
                    () => Fold as usize,
                }
            }
        }
    }
}
