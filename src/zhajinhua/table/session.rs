//! A table of named players, hand after hand.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::action::{Action, Kind, Move};
use super::betting::{Betting, Compare};
use super::event::{Event, EventKind};
use super::name::Name;
use super::reading::read_action;
use super::refusal::{Illegal, Refusal};
use super::state::{Outcome, Seats, State, seats_in, shares, winning_seats};
use super::view::View;
use crate::common::error::{Result, invalid};
use crate::common::text::quote;
use crate::zhajinhua::card::{Card, MOST_PLAYERS};
use crate::zhajinhua::dealing::Dealer;
use crate::zhajinhua::deck::Deck;
use crate::zhajinhua::ranking::Ranking;

/// A table as a hand begins. With the actions since, this is all that there is to know.
#[derive(Clone)]
pub struct Setup {
    pub names: Arc<[Name]>,
    pub ranking: Arc<Ranking>,
    pub betting: Arc<Betting>,
    pub seed: Option<u64>,
    /// How many hands came before this one.
    pub number: u64,
    /// The first turn goes to this place in `names`, or to the next who can ante.
    pub first: usize,
    /// By place in `names`, before the ante.
    pub chips: Vec<u64>,
    /// By place in `names`. If this is empty, they are dealt.
    pub cards: Vec<[Card; 3]>,
}

impl Setup {
    /// A new table's first hand, with cards that nobody can foresee.
    pub fn first_hand(
        names: Arc<[Name]>,
        chips: Vec<u64>,
        ranking: Arc<Ranking>,
        betting: Arc<Betting>,
    ) -> Self {
        Self { names, ranking, betting, seed: None, number: 0, first: 0, chips, cards: Vec::new() }
    }
}

/// What a player asks for.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    Action(&'a Action),
    Text(&'a str),
}

/// A game with betting, hand after hand.
///
/// ```
/// use cardtable::zhajinhua::table::{Betting, Name, Request, Setup, Table};
/// use cardtable::zhajinhua::{Ranking, Rules};
///
/// let names = ["Ann", "Bo"].map(|name| Name::Text(name.into()));
/// let (ranking, betting) = (Ranking::shared(Rules::STANDARD), Betting::named("standard")?);
/// let mut table = Table::new(Setup::first_hand(names.into(), vec![100; 2], ranking, betting.into()))?;
/// table.play(Request::Text("raise 5"), None).unwrap();
/// table.play(Request::Text("fold"), None).unwrap();
/// assert_eq!(table.payoffs(), [1, -1]);
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    setup: Setup,
    /// For each seat of the hand, its place in `names`.
    places: SmallVec<[u8; MOST_PLAYERS]>,
    state: State,
    history: Vec<Event>,
    /// The pairs who have compared, and the hands that all have seen.
    compared: Vec<Seats>,
    public: Seats,
}

impl Table {
    /// The most that all the stacks may come to. JSON in a browser holds no more exactly.
    pub const MOST_CHIPS: u64 = 1 << 53;
    const LONGEST_NAME: usize = 200;

    pub fn new(setup: Setup) -> Result<Self> {
        let count = setup.names.len();
        setup.ranking.rules.deck().ensure_enough_for(count, 0)?;
        let texts = setup.names.iter().map(Name::to_string).collect_vec();
        if let Some(name) = texts.iter().duplicates().next() {
            return Err(invalid!(
                "{} is among the players twice: each needs a name of their own",
                quote(name)
            ));
        }
        if let Some(name) =
            texts.iter().find(|name| name.trim().is_empty() || name.chars().count() > Self::LONGEST_NAME)
        {
            return Err(invalid!(
                "a name must have 1 to {} characters, unlike {}",
                Self::LONGEST_NAME,
                quote(name)
            ));
        }
        if setup.chips.len() != count
            || ![0, count].contains(&setup.cards.len())
            || setup.first >= count.max(1)
        {
            return Err(invalid!(
                "there are {count} players, and each needs one stack of chips and one hand"
            ));
        }
        if setup.chips.iter().fold(0, |sum, &stack| stack.saturating_add(sum)) > Self::MOST_CHIPS {
            return Err(invalid!("the chips at a table may come to 2**53 at most"));
        }
        Self::deal(setup)
    }

    /// Begins a hand at a table whose names and chips are sound.
    fn deal(mut setup: Setup) -> Result<Self> {
        let (count, rules, ante) = (setup.names.len(), setup.ranking.rules, setup.betting.ante);
        let in_order = (0..count).map(|seat| (setup.first + seat) % count);
        let places: SmallVec<_> =
            in_order.filter(|&place| setup.chips[place] >= ante).map(|place| place as u8).collect();
        if places.len() < 2 {
            return Err(invalid!("a table needs at least two players who can pay the ante of {ante}"));
        }
        if setup.cards.is_empty() {
            setup.cards = match setup.seed {
                Some(seed) => {
                    Dealer::new(rules.deck(), count, seed)?.round(setup.number).as_chunks().0.to_vec()
                }
                None => Deck::new(rules.deck(), None)?.deal(count)?,
            };
        }
        rules.deck_without(setup.cards.as_flattened().iter().copied())?;
        let stacks = places.iter().map(|&place| setup.chips[usize::from(place)]).collect_vec();
        let state = State::new(&stacks, &setup.betting);
        Ok(Self { setup, places, state, history: Vec::with_capacity(8), compared: Vec::new(), public: 0 })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn history(&self) -> &[Event] {
        &self.history
    }

    pub fn pot(&self) -> u64 {
        self.state.pot()
    }

    pub fn turn(&self) -> Option<&Name> {
        self.state.turn().map(|seat| self.name(seat))
    }

    pub fn winners(&self) -> Vec<Name> {
        self.names_of(self.state.winners())
    }

    /// By place in `names`.
    pub fn chips(&self) -> Vec<u64> {
        let mut chips = self.setup.chips.clone();
        for (&place, seat) in self.places.iter().zip(0..) {
            chips[usize::from(place)] = self.state.chips(seat);
        }
        chips
    }

    /// Each player's gain by place in `names`, and nothing until the hand is over.
    pub fn payoffs(&self) -> Vec<i64> {
        let gains =
            self.chips().into_iter().zip(&self.setup.chips).map(|(now, &before)| now as i64 - before as i64);
        gains.filter(|_| self.turn().is_none()).collect()
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.state.moves(&self.setup.betting).map(|(step, cost)| self.action(step, cost))
    }

    /// Acts for `player`, or for the one in turn, and returns what happened.
    pub fn play(&mut self, request: Request, player: Option<&Name>) -> Result<&[Event], Box<Illegal>> {
        let (seat, step) = self.understand(request, player).map_err(|refusal| {
            let typed = match (refusal, request, player) {
                (Refusal::NoSuchPlayer, _, Some(name)) => name.to_string(),
                (_, Request::Text(text), _) => text.into(),
                (_, Request::Action(action), _) => action.to_string(),
            };
            self.illegal(refusal, typed)
        })?;
        let (Setup { ranking, betting, cards, .. }, challenger) = (&self.setup, self.state.challenger());
        let judge =
            |seats| winning_seats(seats, ranking, |seat| cards[usize::from(self.places[usize::from(seat)])]);
        let outcome = self
            .state
            .play(seat, step, betting, judge)
            .map_err(|refusal| self.illegal(refusal, String::new()))?;
        let first = self.history.len();
        self.add_events(seat, step, challenger, outcome);
        Ok(&self.history[first..])
    }

    /// Deals again. The first turn moves on, and whoever cannot ante is left out.
    pub fn next_hand(&mut self) -> Result<Result<()>, Box<Illegal>> {
        let (old, chips) = (&self.setup, self.chips());
        if self.turn().is_some() {
            return Err(self.illegal(Refusal::HandIsNotOver, String::new()));
        }
        if chips.iter().filter(|&&stack| stack >= old.betting.ante).count() < 2 {
            return Err(self.illegal(Refusal::TooFewCanAnte, String::new()));
        }
        let (number, first) = (old.number.wrapping_add(1), (usize::from(self.places[0]) + 1) % chips.len());
        Ok(Self::deal(Setup { number, first, chips, cards: Vec::new(), ..old.clone() })
            .map(|next| *self = next))
    }

    /// What `player` may know; or without one, what a spectator may.
    pub fn view(&self, player: Option<&Name>) -> Result<View, Box<Illegal>> {
        if let Some(stranger) = player.filter(|name| !self.setup.names.contains(name)) {
            return Err(self.illegal(Refusal::NoSuchPlayer, stranger.to_string()));
        }
        let (Setup { names, betting, ranking, .. }, state) = (&self.setup, &self.state);
        let (seat, is_over) = (player.and_then(|name| self.seat(name)), self.turn().is_none());
        let own: Seats = seat.map_or(0, |seat| 1 << seat);
        // Under sideshow rules every other comparison ends the hand.
        let sees_compared = is_over || betting.compare == Compare::Sideshow;
        let known = self
            .compared
            .iter()
            .filter(|&pair| sees_compared && pair & own != 0)
            .fold(self.public, |known, pair| known | pair);
        Ok(View {
            player: player.cloned(),
            hand: seat.filter(|_| is_over || state.seen() & own != 0).map(|seat| self.cards(seat)),
            shown: seats_in(known & !own).map(|seat| (self.name(seat).clone(), self.cards(seat))).collect(),
            turn: self.turn().cloned(),
            round: state.round(),
            stake: betting.stake(state.level()),
            pot: state.pot(),
            chips: names.iter().cloned().zip(self.chips()).collect(),
            live: self.names_of(state.live()),
            seen: self.names_of(state.seen()),
            history: self.history.clone(),
            actions: self.actions().filter(|_| seat == state.turn()).collect(),
            rules: ranking.rules,
            betting: betting.clone(),
        })
    }

    fn name(&self, seat: u8) -> &Name {
        &self.setup.names[usize::from(self.places[usize::from(seat)])]
    }

    fn names_of(&self, seats: Seats) -> Vec<Name> {
        seats_in(seats).map(|seat| self.name(seat).clone()).collect()
    }

    fn cards(&self, seat: u8) -> [Card; 3] {
        self.setup.cards[usize::from(self.places[usize::from(seat)])]
    }

    fn seat(&self, name: &Name) -> Option<u8> {
        (0..self.places.len() as u8).find(|&seat| self.name(seat) == name)
    }

    fn action(&self, step: Move, cost: u64) -> Action {
        let (stake, against) = match step {
            Move::Raise(level) => (Some(self.setup.betting.stake(level)), None),
            Move::Compare(other) => (None, Some(self.name(other).clone())),
            _ => (None, None),
        };
        Action { kind: step.kind(), stake, against, cost }
    }

    #[cold]
    fn illegal(&self, refusal: Refusal, typed: String) -> Box<Illegal> {
        Box::new(Illegal { refusal, typed, turn: self.turn().cloned(), actions: self.actions().collect() })
    }

    /// The seat and the move that a request means. Whether they are allowed is for the state to say.
    fn understand(&self, request: Request, player: Option<&Name>) -> Result<(u8, Move), Refusal> {
        let (Setup { names, betting, .. }, state) = (&self.setup, &self.state);
        let turn = state.turn().ok_or(Refusal::HandIsOver)?;
        let seat = match player {
            Some(name) if !names.contains(name) => return Err(Refusal::NoSuchPlayer),
            Some(name) => self.seat(name).ok_or(Refusal::NotInHand)?,
            None => turn,
        };
        let read;
        let action = match request {
            Request::Action(action) => action,
            Request::Text(text) => {
                read = read_action(text, names)?;
                &read
            }
        };
        let cost = |step| state.cost(seat, step, betting);
        let step = match (action.kind, action.stake, &action.against) {
            (Kind::Look, ..) => Move::Look,
            (Kind::Call, ..) => match (cost(Move::Call)?, request) {
                (price, Request::Text(_)) if action.cost != 0 && action.cost != price => {
                    return Err(Refusal::WrongPrice(price));
                }
                _ => Move::Call,
            },
            (Kind::Raise, None, _) => Move::Raise(state.level() + 1),
            (Kind::Raise, Some(stake), _) => Move::Raise(
                (0..betting.stakes.len() as u8)
                    .find(|&level| betting.stake(level) == stake)
                    .unwrap_or(u8::MAX),
            ),
            (Kind::Compare, _, Some(name)) => Move::Compare(self.seat(name).unwrap_or(u8::MAX)),
            (Kind::Compare, _, None) => {
                let steps = seats_in(state.live() & !(1 << seat)).map(Move::Compare).collect_vec();
                let only = steps
                    .iter()
                    .filter(|&&step| cost(step).is_ok())
                    .at_most_one()
                    .map_err(|_| Refusal::AgainstWhom)?;
                *only.unwrap_or(&steps[0])
            }
            (Kind::AllIn, ..) => Move::AllIn,
            (Kind::Accept, ..) => Move::Accept,
            (Kind::Refuse, ..) => Move::Refuse,
            (Kind::Fold, ..) => Move::Fold,
        };
        Ok((seat, step))
    }

    fn add_events(&mut self, seat: u8, step: Move, challenger: Option<u8>, outcome: Outcome) {
        let Action { kind, stake, against, cost } = self.action(step, outcome.cost);
        let answered = challenger.filter(|_| matches!(kind, Kind::Accept | Kind::Refuse));
        let against = against.or_else(|| answered.map(|seat| self.name(seat).clone()));
        self.history.push(Event { chips: cost, stake, against, ..Event::new(kind.into(), self.name(seat)) });
        if let Some(loser) = outcome.loser {
            let against = seats_in(outcome.compared)
                .find(|&other| other != loser)
                .map(|other| self.name(other).clone());
            self.history.push(Event { against, ..Event::new(EventKind::Lose, self.name(loser)) });
        }
        for seat in seats_in(outcome.public) {
            let hand = Some((self.cards(seat), self.setup.ranking.rules));
            self.history.push(Event { hand, ..Event::new(EventKind::Show, self.name(seat)) });
        }
        for (seat, chips) in shares(outcome.pot, self.state.winners()) {
            self.history.push(Event { chips, ..Event::new(EventKind::Win, self.name(seat)) });
        }
        self.compared.extend((outcome.compared != 0).then_some(outcome.compared));
        self.public |= outcome.public;
    }
}
