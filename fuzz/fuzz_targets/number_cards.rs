//! A hand of numbers is read or refused, and what is read reads the same once printed.
#![no_main]

use cardtable::classic;
use cardtable::common::notation::{Faces, read_card_number, read_number, read_numbers};
use cardtable::common::number::LIMIT;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(cards) = read_numbers(text, Faces::ElevenToThirteen) {
        assert!(!cards.is_empty());
        for card in cards {
            assert!(card.is_within(LIMIT));
            assert_eq!(read_card_number(&card.to_string(), Faces::Ten), Ok(card));
        }
    }
    if let (Ok(target), Ok(card)) = (read_number(text), read_card_number(text, Faces::Ten)) {
        assert_eq!(target, card);
    }
    let four_alike = classic::Card::read(text).map(|card| std::array::from_fn(|_| card.clone()));
    for hand in four_alike.into_iter().chain(classic::read_hand(text)) {
        classic::twentyfour(&hand, Default::default(), false, |float| float.to_string());
    }
});
