//! One hand among named players: its cards, its state and its history.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::action::{Action, Kind, Move};
use super::betting::{Betting, Compare};
use super::event::{Event, EventKind};
use super::name::Name;
use super::refusal::Refusal;
use super::seats::{Seats, seats_in, shares};
use super::state::State;
use crate::common::error::{Result, invalid};
use crate::zhajinhua::card::{Card, MOST_PLAYERS};
use crate::zhajinhua::dealing::Dealer;
use crate::zhajinhua::deck::Deck;
use crate::zhajinhua::ranking::Ranking;

/// A table as a hand begins. With the actions since, this is all that there is to know of the hand.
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

/// A seat counts from the hand's first player, and a place is an index into the setup's names.
#[derive(Clone)]
pub struct Hand {
    pub setup: Setup,
    /// For each seat, its place.
    pub places: SmallVec<[u8; MOST_PLAYERS]>,
    pub state: State,
    pub history: Vec<Event>,
    /// The pairs who have compared.
    compared: Vec<Seats>,
}

impl Hand {
    /// Begins a hand at a table whose names and chips are sound.
    pub fn deal(mut setup: Setup) -> Result<Self> {
        let (count, rules, ante) = (setup.names.len(), setup.ranking.rules, setup.betting.ante);
        let in_order = (0..count).map(|seat| (setup.first + seat) % count);
        let places: SmallVec<_> =
            in_order.filter(|&place| setup.chips[place] >= ante).map(|place| place as u8).collect();
        if places.len() < 2 {
            return Err(invalid!(
                "a table needs at least two players who can pay the ante of {ante}"
                    | "至少要有两个人付得起底注 {ante}"
            ));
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
        Ok(Self { setup, places, state, history: Vec::with_capacity(8), compared: Vec::new() })
    }

    pub fn name(&self, seat: u8) -> &Name {
        &self.setup.names[usize::from(self.places[usize::from(seat)])]
    }

    pub fn names_of(&self, seats: Seats) -> Vec<Name> {
        seats_in(seats).map(|seat| self.name(seat).clone()).collect()
    }

    pub fn cards(&self, seat: u8) -> [Card; 3] {
        self.setup.cards[usize::from(self.places[usize::from(seat)])]
    }

    pub fn seat(&self, name: &Name) -> Option<u8> {
        (0..self.places.len() as u8).find(|&seat| self.name(seat) == name)
    }

    /// The chips at a place, whether or not its player has left with them.
    pub fn chips(&self, place: usize) -> u64 {
        let seat = self.places.iter().position(|&other| usize::from(other) == place);
        seat.map_or(self.setup.chips[place], |seat| self.state.chips(seat as u8))
    }

    /// The seats whose cards the player in `seat` has been shown, or else a spectator.
    pub fn shown_to(&self, seat: Option<u8>) -> Seats {
        let own: Seats = seat.map_or(0, |seat| 1 << seat);
        // Under sideshow rules every other comparison ends the hand.
        let sees_compared = self.state.turn().is_none() || self.setup.betting.compare == Compare::Sideshow;
        let pairs = self.compared.iter().filter(|&pair| sees_compared && pair & own != 0);
        pairs.fold(self.state.public(), |known, pair| known | pair) & !own
    }

    pub fn action(&self, step: Move, cost: u64) -> Action {
        let (stake, against) = match step {
            Move::Raise(level) => (Some(self.setup.betting.stake(level)), None),
            Move::Compare(other) => (None, Some(self.name(other).clone())),
            _ => (None, None),
        };
        Action { kind: step.kind(), stake, against, cost }
    }

    /// Makes the move and adds its events to the history, or changes nothing.
    pub fn play(&mut self, seat: u8, step: Move) -> Result<(), Refusal> {
        let (Setup { ranking, betting, cards, .. }, challenger) = (&self.setup, self.state.challenger());
        let (cards, mut bonuses) = (|seat| cards[usize::from(self.places[usize::from(seat)])], Vec::new());
        let paid = |payer, winner, chips| bonuses.push((payer, winner, chips));
        let mut outcome = self.state.play_with_cards((seat, step), betting, ranking, cards, paid)?;

        let Action { kind, stake, against, cost } = self.action(step, outcome.cost);
        let answered = challenger.filter(|_| matches!(kind, Kind::Accept | Kind::Refuse));
        let against = against.or_else(|| answered.map(|seat| self.name(seat).clone()));
        if kind != Kind::Show {
            self.history.push(Event {
                chips: cost,
                stake,
                against,
                ..Event::new(kind.into(), self.name(seat))
            });
        }
        if let Some(loser) = outcome.loser {
            let against = seats_in(outcome.compared)
                .find(|&other| other != loser)
                .map(|other| self.name(other).clone());
            self.history.push(Event { against, ..Event::new(EventKind::Lose, self.name(loser)) });
        }
        for seat in seats_in(outcome.public) {
            let hand = Some((self.cards(seat), self.setup.ranking.rules));
            self.history.push(Event {
                hand,
                limit: outcome.limit.take(),
                ..Event::new(EventKind::Show, self.name(seat))
            });
        }
        for (seat, chips) in shares(outcome.pot, self.state.winners()).filter(|_| outcome.pot > 0) {
            self.history.push(Event { chips, ..Event::new(EventKind::Win, self.name(seat)) });
        }
        for (payer, winner, chips) in bonuses {
            let against = Some(self.name(winner).clone());
            self.history.push(Event { chips, against, ..Event::new(EventKind::Bonus, self.name(payer)) });
        }
        self.compared.extend((outcome.compared != 0).then_some(outcome.compared));
        Ok(())
    }
}
