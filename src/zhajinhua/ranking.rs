//! Rules compiled to one table of scores.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::card::{Card, CardSet};
use super::category::Category;
use super::packed_scores::{PackedScores, Score};
use super::rules::{Rules, Special235};
use super::strength::{Strength, strength};
use crate::common::error::{Error, Result, invalid};

/// The scores `start..end`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Scores {
    pub start: Score,
    pub end: Score,
}

impl Scores {
    fn spanning(scores: impl Iterator<Item = Score>) -> Self {
        scores
            .minmax()
            .into_option()
            .map_or_else(Self::default, |(least, most)| Self { start: least, end: most + 1 })
    }

    #[inline(always)]
    pub fn contains(self, score: Score) -> bool {
        (score >= self.start) & (score < self.end)
    }
}

/// Rows are padded to 64 cards, so an index is two shifts and needs no bounds check.
const ROW: usize = 64;

pub struct Ranking {
    pub rules: Rules,
    /// Indexed by three cards, in any order.
    scores: Box<[Score; ROW * ROW * ROW]>,
    /// The same scores.
    pub(super) packed: PackedScores,
    /// The range of scores of each category.
    pub(super) categories: [Scores; 6],
    /// The scores of the special 2-3-5 hands; empty if that rule is off.
    pub(super) special: Scores,
    /// The scores of the trips that a special 2-3-5 beats.
    pub(super) beaten: Scores,
    /// For each score, the fraction of all hands that score lower.
    percentiles: Vec<f32>,
}

impl Ranking {
    /// The ranking for `rules`. The last few rankings are cached, as building a ranking takes milliseconds.
    pub fn shared(rules: Rules) -> Arc<Self> {
        const MOST_KEPT: usize = 16;
        static KEPT: Mutex<Vec<Arc<Ranking>>> = Mutex::new(Vec::new());
        // Never wait for the lock: after a fork, the thread that holds it may not exist in the child.
        let kept =
            KEPT.try_lock().ok().and_then(|kept| kept.iter().find(|ranking| ranking.rules == rules).cloned());
        kept.unwrap_or_else(|| {
            let ranking = Arc::new(Self::new(rules));
            if let Ok(mut kept) = KEPT.try_lock() {
                kept.truncate(MOST_KEPT - 1);
                kept.insert(0, ranking.clone());
            }
            ranking
        })
    }

    fn new(rules: Rules) -> Self {
        let mut hands = strengths(&rules);
        hands.sort_unstable_by_key(|&(strength, _)| strength);
        if rules.reverse {
            hands.reverse();
        }
        let mut scores: Box<[Score; ROW * ROW * ROW]> =
            vec![0; ROW * ROW * ROW].try_into().expect("the sizes agree");
        let mut packed = PackedScores::new();
        let mut scored = Vec::with_capacity(hands.len());
        for (equals, score) in hands.chunk_by(|a, b| a.0 == b.0).zip(1..) {
            for &(strength, [a, b, c]) in equals {
                for cards in [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]] {
                    scores[index(cards.map(Card::int))] = score;
                }
                packed.set([a, b, c], score);
                scored.push((strength, score));
            }
        }

        // A category, the special 2-3-5s and the trips that they beat each have consecutive scores.
        let span = |holds: &dyn Fn(Strength) -> bool| {
            Scores::spanning(scored.iter().filter(|(strength, _)| holds(*strength)).map(|&(_, score)| score))
        };
        let categories =
            Category::ALL.map(|category| span(&|strength| strength.category(&rules) == category));
        let special = span(&|strength| rules.special_235 != Special235::Off && strength.is_plain_235(&rules));
        let beaten = span(&|strength| {
            strength.category(&rules) == Category::Trips
                && (rules.special_235 == Special235::Trips || strength.is_of_aces(&rules))
        });
        let mut percentiles = vec![0.0];
        for (lower, &(_, score)) in scored.iter().enumerate() {
            percentiles.resize(score as usize + 1, lower as f32 / scored.len() as f32);
        }
        Self { rules, scores, packed, categories, special, beaten, percentiles }
    }

    /// A user's own scores, from 1, in the order of [`all_hands`]. `None` if they decide every table as these
    /// rules do.
    pub fn unless_alike(&self, scores: &[Score]) -> Option<PackedScores> {
        let mut own = PackedScores::new();
        all_hands(self.rules.deck()).zip(scores).for_each(|(hand, &score)| own.set(hand, score));
        (own != self.packed || self.rules.special_235 != Special235::Off).then_some(own)
    }

    /// The share of all hands that score lower than this one, which must be a hand of the deck.
    pub fn percentile(&self, hand: [Card; 3]) -> f32 {
        self.percentiles[self.score_dealt(hand) as usize]
    }

    /// The score of cards that are known to be three different cards of the deck.
    #[inline(always)]
    pub(super) fn score_dealt(&self, hand: [Card; 3]) -> Score {
        self.packed.of(hand)
    }

    /// The score of three ints below 64, or 0 if they are not three different cards of the deck.
    #[inline(always)]
    pub(super) fn look_up(&self, cards: [u8; 3]) -> Score {
        self.scores[index(cards)]
    }

    /// The scores of the hands that hold these two cards, indexed by the third card.
    #[inline(always)]
    pub(super) fn row(&self, first: Card, second: Card) -> &[Score; ROW] {
        &self.scores.as_chunks().0[index([0, first.0, second.0])]
    }

    #[inline]
    pub fn score(&self, hand: [Card; 3]) -> Result<Score> {
        match self.look_up(hand.map(Card::int)) {
            0 => Err(self.fault(&hand.map(Card::int))),
            score => Ok(score),
        }
    }

    /// The error for ints that are not all different cards of the deck.
    #[cold]
    pub(super) fn fault(&self, ints: &[u8]) -> Error {
        let cards: Result<Vec<_>> = ints.iter().map(|&int| Card::from_int(int.into())).collect();
        cards
            .and_then(|cards| self.rules.deck_without(cards))
            .err()
            .unwrap_or_else(|| invalid!("the cards changed while they were read"))
    }

    #[inline(always)]
    pub fn category(&self, score: Score) -> Category {
        Category::ALL[usize::from(self.category_number(score))]
    }

    /// The index in [`Category::ALL`] of a score's category. It uses no branch or look-up, so that it
    /// vectorises.
    #[inline(always)]
    pub(super) fn category_number(&self, score: Score) -> u8 {
        (1..6)
            .map(|number| if self.categories[usize::from(number)].contains(score) { number } else { 0 })
            .sum()
    }

    /// How many hands there are of each category, best first.
    pub fn frequencies(&self) -> Vec<(Category, usize)> {
        let counts = all_hands(self.rules.deck())
            .map(|hand| self.category(self.look_up(hand.map(Card::int))))
            .counts();
        self.rules
            .order
            .best_first()
            .map(|category| (category, counts.get(&category).copied().unwrap_or(0)))
            .collect()
    }
}

#[inline(always)]
fn index([a, b, c]: [u8; 3]) -> usize {
    (usize::from(a) * ROW * ROW + usize::from(b) * ROW + usize::from(c)) % (ROW * ROW * ROW)
}

/// Every hand of these cards, in the order of `itertools.combinations`.
pub fn all_hands(cards: CardSet) -> impl Iterator<Item = [Card; 3]> {
    cards.iter().collect_vec().into_iter().array_combinations()
}

/// Every hand and its strength, with each wild card at its best.
fn strengths(rules: &Rules) -> Vec<(Strength, [Card; 3])> {
    // `best_with[a][b]` is the best hand without wild cards that holds a and b. BLANK stands for any card.
    const BLANK: usize = Card::COUNT;
    let mut best_with = vec![[None; BLANK + 1]; BLANK + 1];
    let natural =
        |hand: [Card; 3]| Some(strength([hand[0].face()?, hand[1].face()?, hand[2].face()?], rules));
    let hands: Vec<_> = all_hands(rules.deck()).map(|hand| (natural(hand), hand)).collect();
    for &(strength, hand) in &hands {
        let [a, b, c] = hand.map(|card| usize::from(card.0));
        for (first, second) in [(a, b), (a, c), (b, c), (a, BLANK), (b, BLANK), (c, BLANK), (BLANK, BLANK)] {
            best_with[first][second] = strength.max(best_with[first][second]);
        }
    }
    let at_its_best = |(strength, hand): (Option<Strength>, [Card; 3])| {
        let mut kept = hand.map(|card| if rules.is_wild(card) { BLANK } else { card.0.into() });
        kept.sort_unstable();
        Some((if kept[2] == BLANK { best_with[kept[0]][kept[1]] } else { strength }?, hand))
    };
    hands.into_iter().filter_map(at_its_best).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_deck_has_the_known_frequencies_and_classes() {
        let ranking = Ranking::new(Rules::STANDARD);
        assert_eq!(
            ranking.frequencies().iter().map(|&(_, count)| count).collect_vec(),
            [52, 48, 1096, 720, 3744, 16_440]
        );
        assert_eq!(ranking.scores.iter().max(), Some(&741));
    }
}
