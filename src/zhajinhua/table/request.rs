//! The move that a player's request stands for. Whether it is allowed is for the state to say.

use itertools::Itertools;

use super::action::{Action, Kind, Move};
use super::betting::Compare;
use super::hand::Hand;
use super::reading::{Meaning, TypedAction, may_urge, read_action};
use super::refusal::Refusal;
use super::seats::{has_seat, seats_in};

/// What a player asks for.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    Action(&'a Action),
    Text(&'a str),
    Move(Move),
}

/// `seat` is the player's, or why they have none. That comes up only once the text is known to be an action,
/// so that anyone's chat is unreadable.
pub fn understand(request: Request, seat: Result<u8, Refusal>, hand: &Hand) -> Result<(u8, Move), Refusal> {
    let (betting, state) = (&hand.setup.betting, &hand.state);
    let TypedAction { meaning, number, against } = match request {
        Request::Move(step) => return Ok((seat?, step)),
        Request::Text(text) => read_action(text, &hand.setup.names)?,
        Request::Action(action) => TypedAction {
            meaning: Meaning::Do(action.kind),
            number: action.stake,
            against: action.against.clone(),
        },
    };
    let (is_over, is_in_turn) = (state.turn().is_none(), seat.is_ok_and(|seat| Some(seat) == state.turn()));
    if !is_in_turn && matches!(request, Request::Text(text) if may_urge(text)) {
        return Err(Refusal::Unreadable);
    }
    let has_looked = seat.is_ok_and(|seat| has_seat(state.seen(), seat));
    let kind = match meaning {
        Meaning::See if has_looked && betting.compare == Compare::LastTwo => Kind::Compare,
        Meaning::See if against.is_some() => return Err(Refusal::Unreadable),
        Meaning::See => Kind::Look,
        Meaning::Do(kind) => kind,
        Meaning::Casual(kind) if is_in_turn => kind,
        Meaning::Answer(kind) if is_in_turn && state.challenger().is_some() => kind,
        Meaning::Casual(_) | Meaning::Answer(_) => return Err(Refusal::Unreadable),
        Meaning::ShowOrCompare if is_over && against.is_none() => Kind::Show,
        Meaning::ShowOrCompare => Kind::Compare,
        Meaning::Bet => Kind::Call,
        Meaning::Double => Kind::Raise,
    };
    if is_over && kind != Kind::Show {
        return Err(Refusal::HandIsOver);
    }
    let seat =
        seat.map_err(|refusal| if refusal == Refusal::HandIsOver { Refusal::WhoShows } else { refusal })?;
    let cost = |step| state.cost(seat, step, betting);
    let raise_to = |stake| {
        let level = (0..betting.stakes.len() as u8).find(|&level| betting.stake(level) == stake);
        Move::Raise(level.unwrap_or(u8::MAX))
    };
    let step = match (kind, number, against) {
        (Kind::Call, Some(number), _) => {
            let price = |step| match cost(step) {
                Err(Refusal::CannotPay(price)) => Ok(price),
                other => other,
            };
            match price(Move::Call)? {
                price if price == number => Move::Call,
                _ if meaning == Meaning::Bet => (0..betting.stakes.len() as u8)
                    .map(Move::Raise)
                    .find(|&raise| price(raise) == Ok(number))
                    .ok_or(Refusal::NoSuchPrice(number))?,
                price => return Err(Refusal::WrongPrice(price)),
            }
        }
        (Kind::Raise, ..) if meaning == Meaning::Double => raise_to(2 * betting.stake(state.level())),
        (Kind::Raise, Some(stake), _) => raise_to(stake),
        (Kind::Raise, None, _) => Move::Raise(state.level() + 1),
        (Kind::Compare, _, Some(name)) => Move::Compare(hand.seat(&name).unwrap_or(u8::MAX)),
        (Kind::Compare, _, None) => {
            let steps = seats_in(state.live() & !(1 << seat)).map(Move::Compare).collect_vec();
            let only = steps.iter().filter(|&&step| cost(step).is_ok()).at_most_one();
            *only.map_err(|_| Refusal::AgainstWhom)?.unwrap_or(&steps[0])
        }
        (Kind::Look, ..) => Move::Look,
        (Kind::Call, ..) => Move::Call,
        (Kind::AllIn, ..) => Move::AllIn,
        (Kind::Accept, ..) => Move::Accept,
        (Kind::Refuse, ..) => Move::Refuse,
        (Kind::Fold, ..) => Move::Fold,
        (Kind::Show, ..) => Move::Show,
    };
    Ok((seat, step))
}
