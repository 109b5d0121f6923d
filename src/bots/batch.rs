//! Many tables, stepped together. Hand h of table i has the cards of round h * n + i of the seed.

use itertools::{Itertools, izip};

use super::encoding::{Seat, numbered_moves, observation_size, observe};
use super::game::Game;
use crate::common::error::{Result, invalid};
use crate::common::parallel::Workers;
use crate::zhajinhua::table::{Move, State};
use crate::zhajinhua::{Card, Dealer, MOST_PLAYERS};

const TABLES_A_TASK: usize = 2048;

#[derive(Clone)]
struct Hand {
    state: State,
    cards: [[Card; 3]; MOST_PLAYERS],
    deal: u64,
}

impl Hand {
    /// The seat in turn. There always is one, because a finished hand is replaced at once.
    fn turn(&self) -> u8 {
        self.state.turn().unwrap_or_default()
    }
}

pub struct Batch {
    pub game: Game,
    /// How many steps have been made.
    pub steps: u64,
    dealer: Dealer,
    fresh: State,
    /// For each seat, the move that each action number stands for.
    moves: Vec<Vec<Move>>,
    hands: Vec<Hand>,
}

impl Batch {
    pub const MOST_TABLES: usize = 1_000_000;

    pub fn new(game: Game, tables: usize, workers: &Workers) -> Result<Self> {
        let first = game.table(0)?.setup().cards[0];
        let fresh = State::new(&vec![game.chips; game.players], &game.betting);
        let dealer = Dealer::new(game.ranking.rules.deck(), game.players, game.seed)?;
        let moves = (0..game.players).map(|seat| numbered_moves(seat, game.players, &game.betting)).collect();
        let mut hands = Vec::with_capacity(tables);
        workers.alone(|stop| {
            (0..tables as u64).try_for_each(|deal| {
                hands.push(Hand { state: fresh, cards: [first; MOST_PLAYERS], deal });
                deal_cards(&mut hands[deal as usize], &dealer);
                stop.tick(1)
            })
        })?;
        Ok(Self { game, steps: 0, dealer, fresh, moves, hands })
    }

    pub fn tables(&self) -> usize {
        self.hands.len()
    }

    pub fn action_count(&self) -> usize {
        self.moves[0].len()
    }

    /// Writes the observation, the action mask and the seat of each table's player in turn. The arrays must
    /// start as zeros.
    pub fn observe(
        &self,
        observations: &mut [f32],
        masks: &mut [bool],
        turns: &mut [i64],
        workers: &Workers,
    ) -> Result<()> {
        let Game { ranking, betting, players, chips, .. } = &self.game;
        let (size, count) = (observation_size(*players), self.action_count());
        let tasks = izip!(
            self.hands.chunks(TABLES_A_TASK),
            observations.chunks_mut(TABLES_A_TASK * size),
            masks.chunks_mut(TABLES_A_TASK * count),
            turns.chunks_mut(TABLES_A_TASK)
        );
        workers.each(tasks, |(hands, observations, masks, turns), _| {
            for (hand, numbers, mask, turn) in
                izip!(hands, observations.chunks_exact_mut(size), masks.chunks_exact_mut(count), turns)
            {
                let (state, own) = (&hand.state, hand.turn());
                // `(own + after) % players`, without a branch, which would be mispredicted.
                let seat_after =
                    |after: usize| (own + after as u8).min((own + after as u8).wrapping_sub(*players as u8));
                let seats = (0..*players).map(seat_after).map(|seat| {
                    let (is_live, left) = (state.live() >> seat & 1 == 1, state.chips(seat));
                    Seat {
                        is_live,
                        is_seen: state.seen() >> seat & 1 == 1,
                        is_earlier: is_live & (seat < own),
                        paid: chips - left,
                        chips: left,
                    }
                });
                let cards = hand.cards[usize::from(own)];
                let seen = (state.seen() >> own & 1 == 1).then(|| (cards, ranking.percentile(cards)));
                observe(
                    numbers,
                    seen,
                    [state.round(), betting.stake(state.level()), state.pot()],
                    seats,
                    betting.ante,
                );
                let stakes = betting.stakes.len();
                // A macro, so that each use is compiled for its own kind of move.
                macro_rules! allows {
                    ($step:expr) => {
                        state.cost(own, $step, betting).is_ok()
                    };
                }
                mask[..6].copy_from_slice(&[
                    allows!(Move::Fold),
                    allows!(Move::Look),
                    allows!(Move::Call),
                    allows!(Move::AllIn),
                    allows!(Move::Accept),
                    allows!(Move::Refuse),
                ]);
                for level in state.level() + 1..stakes as u8 {
                    mask[5 + usize::from(level)] = allows!(Move::Raise(level));
                }
                for after in 1..*players {
                    mask[4 + stakes + after] = allows!(Move::Compare(seat_after(after)));
                }
                *turn = own.into();
            }
            Ok(())
        })
    }

    /// The move that each table's action stands for, if all are allowed.
    pub fn moves_of(&self, actions: &[i64]) -> Result<Vec<Move>> {
        if actions.len() != self.tables() {
            return Err(invalid!("there are {} tables, but {} actions", self.tables(), actions.len()));
        }
        let mut steps = Vec::with_capacity(actions.len());
        for (index, (hand, &action)) in self.hands.iter().zip(actions).enumerate() {
            let moves = &self.moves[usize::from(hand.turn())];
            let is_allowed = |step: &&Move| hand.state.cost(hand.turn(), **step, &self.game.betting).is_ok();
            let step = usize::try_from(action).ok().and_then(|number| moves.get(number)).filter(is_allowed);
            steps.push(*step.ok_or_else(|| {
                let allowed = moves.iter().positions(|step| is_allowed(&step)).collect_vec();
                invalid!("table {index}: action {action} is not allowed, only {allowed:?}")
            })?);
        }
        Ok(steps)
    }

    /// Plays one action at every table. If any action is illegal, no table changes. `rewards` and `ends`
    /// must start as zeros.
    pub fn step(
        &mut self,
        actions: &[i64],
        rewards: &mut [f32],
        ends: &mut [bool],
        threads: Option<usize>,
    ) -> Result<()> {
        let steps = self.moves_of(actions)?;
        self.advance(&steps, rewards, ends, threads, |game, hand, &step| {
            let (turn, cards) = (hand.turn(), |seat| hand.cards[usize::from(seat)]);
            // The move was checked above.
            _ = hand.state.play_with_cards((turn, step), &game.betting, &game.ranking, cards, |_, _, _| ());
        })
    }

    /// Like [`Self::step`], but takes each table's next state. `steps` is the count of steps that those came after.
    pub fn step_to(
        &mut self,
        steps: u64,
        states: &[State],
        rewards: &mut [f32],
        ends: &mut [bool],
    ) -> Result<()> {
        if steps != self.steps {
            return Err(invalid!("the tables were stepped again before this step had ended"));
        }
        self.advance(states, rewards, ends, Some(1), |_, hand, state| hand.state = *state)
    }

    /// Changes each hand by its step, and pays out and replaces those that end.
    fn advance<T: Sync>(
        &mut self,
        steps: &[T],
        rewards: &mut [f32],
        ends: &mut [bool],
        threads: Option<usize>,
        play: impl Fn(&Game, &mut Hand, &T) + Sync,
    ) -> Result<()> {
        self.steps += 1;
        let (tables, Self { game, dealer, fresh, hands, .. }) = (self.tables(), self);
        let Game { betting, players, chips, .. } = &*game;
        let tasks = izip!(
            hands.chunks_mut(TABLES_A_TASK),
            steps.chunks(TABLES_A_TASK),
            rewards.chunks_mut(TABLES_A_TASK * *players),
            ends.chunks_mut(TABLES_A_TASK)
        );
        // Ignore Ctrl-C: a step is short, and stopping midway would leave only some of the tables stepped.
        Workers { threads, keep_going: &|_| true }.each(tasks, |(hands, steps, rewards, ends), _| {
            for (hand, step, rewards, end) in izip!(hands, steps, rewards.chunks_exact_mut(*players), ends) {
                play(game, hand, step);
                *end = hand.state.turn().is_none();
                if *end {
                    for (reward, seat) in rewards.iter_mut().zip(0..) {
                        *reward =
                            ((hand.state.chips(seat) as f64 - *chips as f64) / betting.ante as f64) as f32;
                    }
                    (hand.state, hand.deal) = (*fresh, hand.deal + tables as u64);
                    deal_cards(hand, dealer);
                }
            }
            Ok(())
        })
    }
}

fn deal_cards(hand: &mut Hand, dealer: &Dealer) {
    let cards = dealer.round(hand.deal);
    hand.cards.as_flattened_mut()[..cards.len()].copy_from_slice(&cards);
}
