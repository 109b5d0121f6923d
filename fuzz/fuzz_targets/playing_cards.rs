//! Playing cards are read or refused, and what is read reads the same once printed.
#![no_main]

use cardtable::common::notation::read_rank;
use cardtable::zhajinhua::{Card, settle_jokers};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(read_rank(text).is_none_or(|rank| (2..=14).contains(&rank)));
    let all = Card::read_all(text);
    if let Ok(card) = Card::read(text) {
        assert_eq!(all.as_deref(), Ok(&[card][..]));
    }
    if let Ok(mut cards) = all {
        settle_jokers(&mut cards);
        for card in cards {
            assert_eq!(Card::read(&card.to_string()), Card::from_int(card.int().into()));
        }
    }
});
