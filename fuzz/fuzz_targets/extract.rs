//! No reply makes `extract` or `grade` fail, and what `grade` passes makes the target and passes `check`.
#![no_main]

use cardtable::common::number::Number;
use cardtable::common::parallel::StopCheck;
use cardtable::game24::{Reason, Rules, check, extract, grade};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (cards, target, stop) = ([4, 6].map(Number::whole), Number::whole(24), StopCheck::never());
    let answer = extract(text, &stop).unwrap();
    assert_eq!(answer, answer.trim());
    for marked in [false, true] {
        let (verdict, answer) = grade(text, &cards, &target, Rules::STANDARD, marked, &stop).unwrap();
        assert!(!verdict.message().is_empty() && !verdict.chinese().is_empty());
        if verdict.reason() == Reason::Ok {
            assert_eq!(check(&answer, &cards, &target, Rules::STANDARD, false, &stop).unwrap(), verdict);
            assert!(verdict.reading.is_some_and(|(_, value)| value == target));
        }
    }
});
