//! Observations and actions as numbers. Trained policies depend on this encoding, so it must never change.

use crate::common::error::{Result, invalid};
use crate::zhajinhua::table::{Action, Betting, EventKind, Move, Name, State, View};
use crate::zhajinhua::{Card, Ranking};

const FIRST_SEAT: usize = Card::COUNT + 4;
const PER_SEAT: usize = 5;
const SIMPLE_MOVES: [Move; 6] = [Move::Fold, Move::Look, Move::Call, Move::AllIn, Move::Accept, Move::Refuse];

pub fn observation_size(players: usize) -> usize {
    FIRST_SEAT + PER_SEAT * players
}

/// The moves of the player in `seat`, indexed by action number.
pub(super) fn numbered_moves(seat: usize, players: usize, betting: &Betting) -> Vec<Move> {
    let raises = (1..betting.stakes.len() as u8).map(Move::Raise);
    let compares = (1..players).map(|after| Move::Compare(((seat + after) % players) as u8));
    SIMPLE_MOVES.into_iter().chain(raises).chain(compares).collect()
}

/// Writes whether each action number is allowed to the player in turn, who is in `seat`.
#[inline(always)]
pub(super) fn write_mask(mask: &mut [bool], state: &State, seat: u8, betting: &Betting) {
    let (simple, others) = mask.split_at_mut(SIMPLE_MOVES.len());
    let (raises, compares) = others.split_at_mut(betting.stakes.len() - 1);
    // Written out, so that each call is compiled for its own kind of move.
    simple.copy_from_slice(&[
        state.allows(SIMPLE_MOVES[0], betting),
        state.allows(SIMPLE_MOVES[1], betting),
        state.allows(SIMPLE_MOVES[2], betting),
        state.allows(SIMPLE_MOVES[3], betting),
        state.allows(SIMPLE_MOVES[4], betting),
        state.allows(SIMPLE_MOVES[5], betting),
    ]);
    for (allowed, level) in raises.iter_mut().zip(1..) {
        *allowed = state.allows(Move::Raise(level), betting);
    }
    let players = compares.len() as u8 + 1;
    for (allowed, after) in compares.iter_mut().zip(1..) {
        *allowed = state.allows(Move::Compare(seat_after(seat, after, players)), betting);
    }
}

/// `(seat + after) % players`, without a division, or a branch that would be mispredicted.
#[inline(always)]
pub(super) fn seat_after(seat: u8, after: u8, players: u8) -> u8 {
    (seat + after).min((seat + after).wrapping_sub(players))
}

pub(super) struct Seat {
    pub is_live: bool,
    pub is_seen: bool,
    /// Whether this seat and the observer are both live, and this seat plays earlier in a round.
    pub is_earlier: bool,
    pub paid: u64,
    pub chips: u64,
}

/// Writes an observation into `numbers`, which must start as zeros. `cards` and `percentile` are the
/// observer's, and stay hidden unless `is_seen`. `seats` start with the observer's.
#[inline]
pub(super) fn observe(
    numbers: &mut [f32],
    (is_seen, cards, percentile): (bool, [Card; 3], f32),
    [round, stake, pot]: [u64; 3],
    seats: impl Iterator<Item = Seat>,
    ante: u64,
) {
    // Hidden from the compiler, which would turn each look-up into a branch that is often mispredicted.
    let flags = std::hint::black_box(&[0.0, 1.0]);
    let (antes, flag) =
        (|chips: u64| chips as i64 as f32 / ante as i64 as f32, |flag: bool| flags[usize::from(flag)]);
    // Unseen cards are written too, as zeros: a branch here would be mispredicted.
    cards.iter().for_each(|card| numbers[usize::from(card.int())] = flag(is_seen));
    let percentile = percentile * flag(is_seen);
    numbers[Card::COUNT..FIRST_SEAT].copy_from_slice(&[percentile, round as f32, antes(stake), antes(pot)]);
    for (numbers, seat) in numbers[FIRST_SEAT..].as_chunks_mut::<PER_SEAT>().0.iter_mut().zip(seats) {
        *numbers = [
            flag(seat.is_live),
            flag(seat.is_seen),
            flag(seat.is_earlier),
            antes(seat.paid),
            antes(seat.chips),
        ];
    }
}

/// A player's observation, and the `Action` for each action number: `None` where the view does not offer it.
pub fn encode(view: &View) -> Result<(Vec<f32>, Vec<Option<Action>>)> {
    let (players, betting) = (view.chips.len(), &view.betting);
    let own = view.chips.iter().position(|(name, _)| Some(name) == view.player.as_ref());
    let own =
        own.ok_or_else(|| invalid!("only a seated player has an observation: pass table.view(player)"))?;
    let order = |name: &Name| view.live.iter().position(|live| live == name);
    let seats = (0..players).map(|after| {
        let (name, chips) = &view.chips[(own + after) % players];
        let events = || view.history.iter().filter(|event| event.player == *name);
        let has_anted = order(name).is_some() || events().next().is_some();
        let bets: u64 = events()
            .filter(|event| !matches!(event.kind, EventKind::Win | EventKind::Bonus))
            .map(|event| event.chips)
            .sum();
        Seat {
            is_live: order(name).is_some(),
            is_seen: view.seen.contains(name),
            is_earlier: order(name).is_some() && order(name) < order(&view.chips[own].0),
            paid: bets + betting.ante * u64::from(has_anted),
            chips: *chips,
        }
    });
    let mut numbers = vec![0.0; observation_size(players)];
    let hand = view.hand.map_or((false, [Card::default(); 3], 0.0), |hand| {
        (true, hand, Ranking::shared(view.rules).percentile(hand))
    });
    observe(&mut numbers, hand, [view.round, view.stake, view.pot], seats, betting.ante);
    let offered = |step| offer_of(step, view, |seat| &view.chips[seat].0).cloned();
    Ok((numbers, numbered_moves(own, players, betting).into_iter().map(offered).collect()))
}

/// The action in `view` that makes this move, if one is offered. `name` gives the player in each seat.
pub(super) fn offer_of<'a>(
    step: Move,
    view: &'a View,
    name: impl Fn(usize) -> &'a Name,
) -> Option<&'a Action> {
    view.actions.iter().filter(|action| action.kind() == step.kind()).find(|action| match step {
        Move::Raise(level) => action.stake() == Some(view.betting.stake(level)),
        Move::Compare(seat) => action.against() == Some(name(seat.into())),
        _ => true,
    })
}

/// The view's player, or an error if the view offers no action.
pub(super) fn player_in_turn(view: &View) -> Result<&Name> {
    view.player
        .as_ref()
        .filter(|_| !view.actions.is_empty())
        .ok_or_else(|| invalid!("this view offers no action: a bot needs table.view(table.turn)"))
}
