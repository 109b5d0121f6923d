//! A card as a number, and sets of cards.

use std::fmt;

use smallvec::SmallVec;

use crate::common::error::{Error, Result, invalid};
use crate::common::notation::{Joker, PlayingCard, Suit, rank_name, read_playing_card, read_playing_cards};

/// The most players that a deck with both jokers can be dealt to.
pub const MOST_PLAYERS: usize = 18;

/// `4 * (rank - 2) + suit`, with the jokers as 52 and 53.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(super) u8);

pub type Cards = SmallVec<[Card; 16]>;

impl Card {
    pub const COUNT: usize = 54;
    const SMALL_JOKER: Self = Self(52);
    const BIG_JOKER: Self = Self(53);
    /// A plain "joker". [`settle_jokers`] makes it the small or the big one, once the other cards are known.
    const EITHER_JOKER: Self = Self(54);

    #[inline]
    pub fn from_int(int: i64) -> Result<Self> {
        if (0..Self::COUNT as i64).contains(&int) { Ok(Self(int as u8)) } else { Err(Self::no_such_int(int)) }
    }

    #[cold]
    pub fn no_such_int(int: impl fmt::Display) -> Error {
        invalid!("{int} is no card: a card's int is 0..51, or 52 or 53 for a joker")
    }

    /// Reads one card. The caller must then call [`settle_jokers`].
    #[inline(always)]
    pub fn read(typed: &str) -> Result<Self> {
        read_playing_card(typed).map(Self::from)
    }

    /// Reads any number of cards. The caller must then call [`settle_jokers`].
    pub fn read_all(typed: &str) -> Result<Cards> {
        Ok(read_playing_cards(typed)?.into_iter().map(Self::from).collect())
    }

    pub fn int(self) -> u8 {
        self.0
    }

    /// The rank, 2..=14, and the suit; `None` for a joker.
    #[inline]
    pub fn face(self) -> Option<(u8, Suit)> {
        (self < Self::SMALL_JOKER).then(|| (self.0 / 4 + 2, Suit::ALL[usize::from(self.0 % 4)]))
    }
}

impl From<PlayingCard> for Card {
    #[inline]
    fn from(card: PlayingCard) -> Self {
        match card {
            PlayingCard::Suited(rank, suit) => Self(4 * (rank - 2) + suit as u8),
            PlayingCard::Joker(Joker::Small) => Self::SMALL_JOKER,
            PlayingCard::Joker(Joker::Big) => Self::BIG_JOKER,
            PlayingCard::Joker(Joker::Either) => Self::EITHER_JOKER,
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.face() {
            Some((rank, suit)) => write!(out, "{}{}", suit.symbol(), rank_name(rank)),
            None => out.write_str(if *self == Self::BIG_JOKER { "大王" } else { "小王" }),
        }
    }
}

/// Makes each plain "joker" the small one, or the big one if the small one is taken.
#[inline]
pub fn settle_jokers(cards: &mut [Card]) {
    while let Some(at) = cards.iter().position(|&card| card == Card::EITHER_JOKER) {
        cards[at] = if cards.contains(&Card::SMALL_JOKER) { Card::BIG_JOKER } else { Card::SMALL_JOKER };
    }
}

/// A bit for each card.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CardSet(pub(super) u64);

impl CardSet {
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Lowest first.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }

    /// Fails unless there are cards enough for `players` hands and `more` single cards.
    pub(super) fn ensure_enough_for(self, players: usize, more: usize) -> Result<()> {
        let (needed, left) = (3 * players as u128 + more as u128, self.count());
        if needed > left as u128 {
            let most = left.saturating_sub(more) / 3;
            return Err(invalid!(
                "too many players: {players} need {needed} cards, and the {left} left serve {most}"
                    | "人太多了：{players} 个人需要 {needed} 张牌，而剩下的 {left} 张只够 {most} 个人"
            ));
        }
        Ok(())
    }
}
