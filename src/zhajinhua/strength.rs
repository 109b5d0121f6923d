//! How strong three cards are. `Ranking` builds its table of scores from this, and other code reads that
//! table.

use std::cmp::Reverse;

use super::category::Category;
use super::rules::{A23, Rules, SuitTies};
use crate::common::notation::Suit;

const ACE: u8 = 14;
/// Ranks above any real ones, for the hand that a house rule puts first in its category.
const ON_TOP: [u8; 3] = [ACE + 1; 3];

/// The stronger hand compares as greater. `Ranking` applies `reverse`, wild cards and the 2-3-5 rule
/// afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    /// The category's place in the order.
    place: Reverse<u8>,
    ranks: [u8; 3],
    suits: [u8; 3],
}

impl Strength {
    pub fn category(self, rules: &Rules) -> Category {
        rules.order.at(self.place.0)
    }

    /// Whether this is a 2-3-5 that is not a flush. A hand with a wild card never is, as it can do better.
    pub fn is_plain_235(self, rules: &Rules) -> bool {
        self.ranks == [5, 3, 2] && self.category(rules) == Category::HighCard
    }

    /// Whether these trips are A-A-A.
    pub fn is_of_aces(self, rules: &Rules) -> bool {
        self.ranks == if rules.top_trips == Some(ACE) { ON_TOP } else { [ACE; 3] }
    }
}

/// The strength of three different cards, each a rank and a suit.
pub fn strength(cards: [(u8, Suit); 3], rules: &Rules) -> Strength {
    let suit_strength = |suit| match suit {
        Suit::Spades => 4,
        Suit::Hearts => 3,
        Suit::Clubs => 2,
        Suit::Diamonds => 1,
    };
    // Kept in the order in which two hands are compared card by card.
    let mut cards = cards.map(|(rank, suit)| (rank, suit_strength(suit)));
    cards.sort_unstable_by_key(|&card| Reverse(card));
    let [high, middle, low] = cards.map(|(rank, _)| rank);

    let is_a23 = [high, middle, low] == [ACE, 3, 2] && rules.a23 != A23::None;
    let is_straight = high == middle + 1 && middle == low + 1 || is_a23;
    let is_flush = cards.iter().all(|&(_, suit)| suit == cards[0].1);
    let fits = |category| match category {
        Category::Trips => high == low,
        Category::StraightFlush => is_straight && is_flush,
        Category::Flush => is_flush,
        Category::Straight => is_straight,
        Category::Pair => high == middle || middle == low,
        Category::HighCard => true,
    };
    let (place, category) = (0..)
        .zip(rules.order.best_first())
        .find(|&(_, category)| fits(category))
        .expect("high card is in every order");

    let is_run = matches!(category, Category::Straight | Category::StraightFlush);
    let ranks = match (category, rules.a23) {
        (Category::Trips, _) if rules.top_trips == Some(high) => ON_TOP,
        (Category::Pair, _) if high != middle => {
            cards.rotate_left(1);
            [middle, low, high]
        }
        (_, A23::Lowest) if is_run && is_a23 => {
            cards.rotate_left(1);
            [3, 2, 1]
        }
        (_, A23::Highest) if is_run && is_a23 => ON_TOP,
        // This covers `A23::Second`: compared as A-3-2, that straight is second only to A-K-Q.
        _ => [high, middle, low],
    };
    let suits_count = rules.suit_ties == SuitTies::All || rules.suit_ties == SuitTies::Straights && is_run;
    Strength {
        place: Reverse(place),
        ranks,
        suits: cards.map(|(_, suit)| if suits_count { suit } else { 0 }),
    }
}
