//! A table of named players, hand after hand: who comes and goes, and what each has won.

use super::action::{Action, Move};
use super::betting::First;
use super::event::Event;
use super::hand::{Hand, Setup};
use super::name::{Name, ensure_usable_names};
use super::refusal::{Illegal, Refusal};
use super::request::{Request, understand};
use super::seats::seats_in;
use super::state::State;
use super::view::View;
use crate::common::error::{Result, invalid};

/// Someone who is at the table, or waits for the hand to end.
#[derive(Clone)]
pub(super) struct Player {
    pub name: Name,
    /// The place in the hand's setup; `None` for a player who joined since.
    pub place: Option<usize>,
    /// The chips brought or added since the hand began. They count once it is over.
    pub added: u64,
}

/// The outer error is a refusal that a player may be shown. The inner one is a mistake of the calling program.
type ActionResult = Result<Result<()>, Box<Illegal>>;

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
/// assert_eq!(table.payoffs()[0], (Name::Text("Ann".into()), 1));
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    pub(super) hand: Hand,
    /// In the order of the seats.
    pub(super) players: Vec<Player>,
    /// Each name's gain in the hands before this one.
    pub(super) earlier_totals: Vec<(Name, i128)>,
}

impl Table {
    /// The most that all the stacks may come to. JSON in a browser holds no more exactly.
    pub const MOST_CHIPS: u64 = 1 << 53;

    pub fn new(setup: Setup) -> Result<Self> {
        let count = setup.names.len();
        setup.ranking.rules.deck().ensure_enough_for(count, 0)?;
        ensure_usable_names(&setup.names)?;
        if setup.chips.len() != count
            || ![0, count].contains(&setup.cards.len())
            || setup.first >= count.max(1)
        {
            return Err(invalid!(
                "there are {count} players, and each needs one stack of chips and one hand"
            ));
        }
        ensure_countable(setup.chips.iter().copied())?;
        Ok(Self { players: players_of(&setup), hand: Hand::deal(setup)?, earlier_totals: Vec::new() })
    }

    pub fn setup(&self) -> &Setup {
        &self.hand.setup
    }

    pub fn state(&self) -> &State {
        &self.hand.state
    }

    pub fn history(&self) -> &[Event] {
        &self.hand.history
    }

    pub fn pot(&self) -> u64 {
        self.hand.state.pot()
    }

    pub fn turn(&self) -> Option<&Name> {
        self.hand.state.turn().map(|seat| self.hand.name(seat))
    }

    pub fn winners(&self) -> Vec<Name> {
        self.hand.names_of(self.hand.state.winners())
    }

    /// Who is at the table, and their chips.
    pub fn chips(&self) -> Vec<(Name, u64)> {
        let is_over = self.turn().is_none();
        let stack = |player: &Player| self.stack(player) - if is_over { 0 } else { player.added };
        self.seated().map(|player| (player.name.clone(), stack(player))).collect()
    }

    /// The gain of each who was at the table when the hand began, and nothing until it is over.
    pub fn payoffs(&self) -> Vec<(Name, i64)> {
        let Setup { names, chips, .. } = self.setup();
        let gain = |place: usize| (names[place].clone(), self.hand.chips(place) as i64 - chips[place] as i64);
        (0..names.len()).filter(|_| self.turn().is_none()).map(gain).collect()
    }

    /// Each name's gain over all finished hands, for all who are or were at the table.
    pub fn totals(&self) -> Vec<(Name, i128)> {
        let mut totals = self.earlier_totals.clone();
        let names = self.setup().names.iter().chain(self.seated().map(|player| &player.name));
        add_gains(&mut totals, names.map(|name| (name.clone(), 0)).chain(self.payoffs()));
        totals
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.hand.state.moves(&self.setup().betting).map(|(step, cost)| self.hand.action(step, cost))
    }

    /// Acts for `player`, or for the one in turn, and returns what happened.
    pub fn play(&mut self, request: Request, player: Option<&Name>) -> Result<&[Event], Box<Illegal>> {
        let seat = match player {
            Some(name) => self.index_of(name).and_then(|_| self.seat(name).ok_or(Refusal::NotInHand)),
            None => self.hand.state.turn().ok_or(Refusal::HandIsOver),
        };
        let (understood, first) = (understand(request, seat, &self.hand), self.history().len());
        understood.and_then(|(seat, step)| self.hand.play(seat, step)).map_err(|refusal| {
            let typed = match (refusal, request, player) {
                (Refusal::NoSuchPlayer, _, Some(name)) => name.to_string(),
                (_, Request::Text(text), _) => text.into(),
                (_, Request::Action(action), _) => action.to_string(),
                (_, Request::Move(_), _) => String::new(),
            };
            self.illegal(refusal, typed)
        })?;
        Ok(&self.history()[first..])
    }

    /// Seats a player last, as soon as no hand is being played.
    pub fn join(&mut self, name: Name, chips: u64) -> ActionResult {
        let (text, deck) = (name.to_string(), self.setup().ranking.rules.deck());
        if self.players.iter().any(|player| player.name.to_string() == text) {
            return Err(self.illegal(Refusal::NameTaken, text));
        }
        if deck.ensure_enough_for(self.players.len() + 1, 0).is_err() {
            return Err(self.illegal(Refusal::TableFull, text));
        }
        let checked = name.ensure_usable().and_then(|()| self.ensure_room_for(chips));
        Ok(checked.map(|()| self.players.push(Player { name, place: None, added: chips })))
    }

    /// Tops a player up, as soon as no hand is being played.
    pub fn add_chips(&mut self, name: &Name, chips: u64) -> ActionResult {
        let at = self.find(name)?;
        Ok(self.ensure_room_for(chips).map(|()| self.players[at].added += chips))
    }

    /// Folds the player's hand if it is live, frees the seat and the name, and returns the player's chips.
    pub fn leave(&mut self, name: &Name) -> Result<u64, Box<Illegal>> {
        let at = self.find(name)?;
        if let Some(seat) = self.seat(name).filter(|_| self.turn().is_some()) {
            self.hand.state.leave(seat);
            // This is refused only to a player who is out already.
            _ = self.hand.play(seat, Move::Fold);
        }
        let player = self.players.remove(at);
        Ok(self.stack(&player))
    }

    /// Deals again, and leaves out whoever cannot ante.
    pub fn next_hand(&mut self) -> ActionResult {
        let (old, (names, chips)): (_, (Vec<_>, Vec<_>)) = (self.setup(), self.chips().into_iter().unzip());
        if self.turn().is_some() {
            return Err(self.illegal(Refusal::HandIsNotOver, String::new()));
        }
        if chips.iter().filter(|&&stack| stack >= old.betting.ante).count() < 2 {
            return Err(self.illegal(Refusal::TooFewCanAnte, String::new()));
        }
        let place = |seat: u32| usize::from(self.hand.places[seat as usize]);
        let winner = place(self.hand.state.winners().trailing_zeros());
        let from = match old.betting.first {
            First::Next => place(0) + 1,
            First::Winner => winner,
            First::AfterWinner => winner + 1,
        };
        // If that seat's player has left, the turn goes on round the table.
        let first = self.players.iter().position(|player| player.place.is_none_or(|place| place >= from));
        let (number, first) = (old.number.wrapping_add(1), first.unwrap_or(0));
        let setup = Setup { names: names.into(), number, first, chips, cards: Vec::new(), ..old.clone() };
        Ok(Hand::deal(setup).map(|next| {
            let payoffs = self.payoffs();
            add_gains(&mut self.earlier_totals, payoffs);
            (self.players, self.hand) = (players_of(&next.setup), next);
        }))
    }

    /// What `player` may know; or without one, what a spectator may.
    pub fn view(&self, player: Option<&Name>) -> Result<View, Box<Illegal>> {
        player.map(|name| self.find(name)).transpose()?;
        let (hand, state, Setup { betting, ranking, .. }) = (&self.hand, &self.hand.state, self.setup());
        let seat = player.and_then(|name| self.seat(name));
        // Leave out a player who has left if a newcomer has the name: the cards would pass for the newcomer's.
        let is_replaced = |&seat: &u8| {
            self.seated().any(|player| player.place.is_none() && player.name == *hand.name(seat))
        };
        let named: u32 = seats_in((1 << hand.places.len()) - 1)
            .filter(|seat| !is_replaced(seat))
            .map(|seat| 1 << seat)
            .sum();
        Ok(View {
            player: player.cloned(),
            hand: seat
                .filter(|seat| state.turn().is_none() || state.seen() >> seat & 1 == 1)
                .map(|seat| hand.cards(seat)),
            shown: seats_in(hand.shown_to(seat) & named)
                .map(|seat| (hand.name(seat).clone(), hand.cards(seat)))
                .collect(),
            turn: self.turn().cloned(),
            round: state.round(),
            stake: betting.stake(state.level()),
            pot: state.pot(),
            chips: self.chips(),
            live: hand.names_of(state.live() & named),
            seen: hand.names_of(state.seen() & named),
            history: hand.history.clone(),
            actions: self.actions().filter(|_| seat == state.turn()).collect(),
            rules: ranking.rules,
            betting: betting.clone(),
        })
    }

    /// The players, but for those who wait for the hand to end.
    fn seated(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.place.is_some() || self.turn().is_none())
    }

    fn stack(&self, player: &Player) -> u64 {
        player.place.map_or(0, |place| self.hand.chips(place)) + player.added
    }

    fn index_of(&self, name: &Name) -> Result<usize, Refusal> {
        self.players.iter().position(|player| player.name == *name).ok_or(Refusal::NoSuchPlayer)
    }

    fn find(&self, name: &Name) -> Result<usize, Box<Illegal>> {
        self.index_of(name).map_err(|refusal| self.illegal(refusal, name.to_string()))
    }

    /// The player's seat in the hand. A name that has come back has none.
    fn seat(&self, name: &Name) -> Option<u8> {
        self.players[self.index_of(name).ok()?].place.and_then(|_| self.hand.seat(name))
    }

    fn ensure_room_for(&self, chips: u64) -> Result<()> {
        ensure_countable(self.players.iter().map(|player| self.stack(player)).chain([self.pot(), chips]))
    }

    #[cold]
    fn illegal(&self, refusal: Refusal, typed: String) -> Box<Illegal> {
        Box::new(Illegal { refusal, typed, turn: self.turn().cloned(), actions: self.actions().collect() })
    }
}

fn players_of(setup: &Setup) -> Vec<Player> {
    setup
        .names
        .iter()
        .zip(0..)
        .map(|(name, place)| Player { name: name.clone(), place: Some(place), added: 0 })
        .collect()
}

fn add_gains(totals: &mut Vec<(Name, i128)>, gains: impl IntoIterator<Item = (Name, i64)>) {
    for (name, gain) in gains {
        match totals.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += i128::from(gain),
            None => totals.push((name, gain.into())),
        }
    }
}

fn ensure_countable(stacks: impl Iterator<Item = u64>) -> Result<()> {
    if stacks.fold(0, u64::saturating_add) > Table::MOST_CHIPS {
        return Err(invalid!(
            "the chips at a table may come to 2**53 at most" | "一桌的筹码总共不能超过 2**53"
        ));
    }
    Ok(())
}
