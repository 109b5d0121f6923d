//! Many tables, stepped together. Hand h of table i has the cards of round h * n + i of the seed.

use itertools::{Itertools, izip};

use super::encoding::{Seat, numbered_moves, observation_size, observe, seat_after, write_mask};
use super::game::Game;
use crate::common::error::{Result, invalid};
use crate::common::index::to_usize;
use crate::common::parallel::Workers;
use crate::zhajinhua::table::{Betting, Move, State};
use crate::zhajinhua::{Card, Dealer};

const TABLES_A_TASK: usize = 2048;

#[derive(Clone)]
struct Hand {
    state: State,
    deal: u64,
}

impl Hand {
    /// The seat in turn. There always is one, because a finished hand is replaced at once.
    fn turn(&self) -> u8 {
        self.state.turn().unwrap_or_default()
    }
}

/// A seat's cards. The percentile is looked up once, at the deal, not at each observation.
#[derive(Clone, Copy, Default)]
struct Holding {
    cards: [Card; 3],
    percentile: f32,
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
    /// Table by table, and then seat by seat.
    holdings: Vec<Holding>,
    /// For each table, whether each action number is allowed now. Both observing and stepping need this.
    masks: Vec<bool>,
}

impl Batch {
    pub const MOST_TABLES: usize = 1_000_000;

    pub fn new(game: Game, tables: usize, workers: &Workers) -> Result<Self> {
        // Refuses a game that cannot be dealt.
        game.table(0)?;
        let fresh = State::new(&vec![game.chips; game.players], &game.betting);
        let dealer = Dealer::new(game.ranking.rules.deck(), game.players, game.seed)?;
        let moves =
            (0..game.players).map(|seat| numbered_moves(seat, game.players, &game.betting)).collect_vec();
        let mut mask = vec![false; moves[0].len()];
        write_mask(&mut mask, &fresh, 0, &game.betting);
        let hands = (0..tables as u64).map(|deal| Hand { state: fresh, deal }).collect_vec();
        let mut holdings = vec![Holding::default(); tables * game.players];
        let tasks = hands.chunks(TABLES_A_TASK).zip(holdings.chunks_mut(TABLES_A_TASK * game.players));
        workers.each(tasks, |(hands, holdings), _| {
            deal_cards(&game, &dealer, &(0..hands.len()).collect_vec(), hands, holdings);
            Ok(())
        })?;
        Ok(Self { game, steps: 0, dealer, fresh, moves, hands, holdings, masks: mask.repeat(tables) })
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
        let players = self.game.players;
        let size = observation_size(players);
        masks.copy_from_slice(&self.masks);
        let tasks = izip!(
            self.hands.chunks(TABLES_A_TASK),
            self.holdings.chunks(TABLES_A_TASK * players),
            observations.chunks_mut(TABLES_A_TASK * size),
            turns.chunks_mut(TABLES_A_TASK)
        );
        workers.each(tasks, |(hands, holdings, observations, turns), _| {
            observe_all(&self.game, hands, holdings, observations, turns);
            Ok(())
        })
    }

    /// The move that each table's action stands for, if all are allowed.
    pub fn moves_of(&self, actions: &[i64]) -> Result<Vec<Move>> {
        if actions.len() != self.tables() {
            return Err(invalid!("there are {} tables, but {} actions", self.tables(), actions.len()));
        }
        let masks = self.masks.chunks_exact(self.action_count());
        for (index, (mask, &action)) in masks.zip(actions).enumerate() {
            if usize::try_from(action).ok().and_then(|number| mask.get(number)) != Some(&true) {
                let allowed = mask.iter().positions(|&is_allowed| is_allowed).collect_vec();
                return Err(invalid!("table {index}: action {action} is not allowed, only {allowed:?}"));
            }
        }
        let move_of =
            |(hand, &action): (&Hand, &i64)| self.moves[usize::from(hand.turn())][to_usize(action as u64)];
        Ok(self.hands.iter().zip(actions).map(move_of).collect())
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
        self.advance(&steps, rewards, ends, threads, |game, state, holdings, &step| {
            state.play_allowed(step, &game.betting, &game.ranking, |seat| holdings[usize::from(seat)].cards);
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
        self.advance(states, rewards, ends, Some(1), |_, state, _, next| *state = *next)
    }

    /// Changes each hand by its step, and pays out and replaces those that end.
    fn advance<T: Sync>(
        &mut self,
        steps: &[T],
        rewards: &mut [f32],
        ends: &mut [bool],
        threads: Option<usize>,
        play: impl Fn(&Game, &mut State, &[Holding], &T) + Sync,
    ) -> Result<()> {
        self.steps += 1;
        let (tables, actions) = (self.tables(), self.action_count());
        let Self { game, dealer, fresh, hands, holdings, masks, .. } = self;
        let Game { ref betting, players, chips, .. } = *game;
        let tasks = izip!(
            hands.chunks_mut(TABLES_A_TASK),
            holdings.chunks_mut(TABLES_A_TASK * players),
            masks.chunks_mut(TABLES_A_TASK * actions),
            steps.chunks(TABLES_A_TASK),
            rewards.chunks_mut(TABLES_A_TASK * players),
            ends.chunks_mut(TABLES_A_TASK)
        );
        // Ignore Ctrl-C: a step is short, and stopping midway would leave only some of the tables stepped.
        let workers = Workers { threads, keep_going: &|_| true };
        workers.each(tasks, |(hands, holdings, masks, steps, rewards, ends), _| {
            let mut ended = Vec::with_capacity(hands.len());
            let tables_here = izip!(&mut *hands, holdings.chunks_exact(players), steps);
            for (table, (hand, holdings, step)) in tables_here.enumerate() {
                play(game, &mut hand.state, holdings, step);
                if hand.state.turn().is_none() {
                    for (reward, seat) in rewards[table * players..][..players].iter_mut().zip(0..) {
                        let won = hand.state.chips(seat) as i64 - chips as i64;
                        *reward = (won as f64 / betting.ante as i64 as f64) as f32;
                    }
                    (hand.state, hand.deal, ends[table]) = (*fresh, hand.deal + tables as u64, true);
                    ended.push(table);
                }
            }
            deal_cards(game, dealer, &ended, hands, holdings);
            write_masks(masks, hands, betting, actions);
            Ok(())
        })
    }
}

/// Not inlined, so that the compiler knows that the masks overlap no input, and loads each input once.
#[inline(never)]
fn write_masks(masks: &mut [bool], hands: &[Hand], betting: &Betting, actions: usize) {
    for (hand, mask) in hands.iter().zip(masks.chunks_exact_mut(actions)) {
        write_mask(mask, &hand.state, hand.turn(), betting);
    }
}

/// Not inlined, for the same reason as [`write_masks`].
#[inline(never)]
fn observe_all(
    game: &Game,
    hands: &[Hand],
    holdings: &[Holding],
    observations: &mut [f32],
    turns: &mut [i64],
) {
    let Game { ref betting, players, chips, .. } = *game;
    let observations = observations.chunks_exact_mut(observation_size(players));
    for (hand, holdings, numbers, turn) in izip!(hands, holdings.chunks_exact(players), observations, turns) {
        let (state, own) = (&hand.state, hand.turn());
        let earlier = state.live() & !(!0 << own);
        let seats = (0..players).map(|after| {
            let seat = seat_after(own, after as u8, players as u8);
            Seat {
                is_live: state.live() >> seat & 1 == 1,
                is_seen: state.seen() >> seat & 1 == 1,
                is_earlier: earlier >> seat & 1 == 1,
                paid: chips - state.chips(seat),
                chips: state.chips(seat),
            }
        });
        let Holding { cards, percentile } = holdings[usize::from(own)];
        let amounts = [state.round(), betting.stake(state.level()), state.pot()];
        observe(numbers, (state.seen() >> own & 1 == 1, cards, percentile), amounts, seats, betting.ante);
        *turn = own.into();
    }
}

/// Deals at these tables, all at once in SIMD lanes.
fn deal_cards(game: &Game, dealer: &Dealer, tables: &[usize], hands: &[Hand], holdings: &mut [Holding]) {
    let rounds = tables.iter().map(|&table| hands[table].deal).collect_vec();
    dealer.deal_each(&rounds, |index, seat, cards| {
        holdings[tables[index] * game.players + seat] =
            Holding { cards, percentile: game.ranking.percentile(cards) };
    });
}
