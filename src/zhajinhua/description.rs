//! Describes a hand in words: its category, and any wild card or 2-3-5 rule that affects its rank.

use itertools::Itertools;

use super::card::Card;
use super::ranking::Ranking;
use super::rules::Special235;
use super::strength::strength;

impl Ranking {
    /// In English and in Chinese: "trips, as ♠A ♥A ♦A" for two aces and a joker.
    pub fn describe(&self, hand: [Card; 3]) -> [String; 2] {
        let score = self.look_up(hand.map(Card::int));
        let category = self.category(score);
        let (english, chinese) = (category.name().replace('_', " "), category.chinese());
        if self.special.contains(score) {
            let [beaten, beaten_zh] = if self.rules.special_235 == Special235::Aces {
                ["three aces", "AAA"]
            } else {
                ["trips", "豹子"]
            };
            return [
                format!("{english}, a 2-3-5 that beats {beaten}"),
                format!("{chinese}，235 可吃{beaten_zh}"),
            ];
        }
        match self.plays_as(hand) {
            same if same == hand => [english, chinese.into()],
            cards => {
                let cards = cards.iter().join(" ");
                [format!("{english}, as {cards}"), format!("{chinese}，当作 {cards}")]
            }
        }
    }

    /// The hand with each wild card replaced by the card that it stands for. A wild card stays itself if no
    /// card is better.
    fn plays_as(&self, hand: [Card; 3]) -> [Card; 3] {
        let choices = hand.map(|card| match self.rules.is_wild(card) {
            true => self.rules.deck().iter().filter(|other| other.face().is_some()).collect(),
            false => vec![card],
        });
        let [first, second, third] = &choices;
        itertools::iproduct!(first, second, third)
            .map(|(&a, &b, &c)| [a, b, c])
            .filter(|[a, b, c]| a != b && b != c && a != c)
            .max_by_key(|cards| {
                let faces = cards.map(|card| card.face().expect("no choice is a joker"));
                (strength(faces, &self.rules), cards.iter().zip(hand).filter(|&(&a, b)| a == b).count())
            })
            .unwrap_or(hand)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zhajinhua::{RuleOptions, Rules, all_hands};

    #[test]
    fn wild_cards_stand_for_a_hand_of_the_same_score() {
        let wild = Ranking::shared(Rules::new(RuleOptions { jokers: 2, ..RuleOptions::STANDARD }).unwrap());
        for hand in all_hands(wild.rules.deck()) {
            let natural = wild.plays_as(hand);
            assert!(natural.iter().all(|card| card.face().is_some()));
            assert_eq!(wild.score(natural).unwrap(), wild.score(hand).unwrap());
        }
    }
}
