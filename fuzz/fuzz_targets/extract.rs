//! What `extract` and `grade` take is a trimmed piece of the reply, a later tag outranks anything, and what
//! passes makes the target.
#![no_main]

use cardtable::common::number::Number;
use cardtable::common::parallel::StopCheck;
use cardtable::game24::{Reason, Rules, extract, grade};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let answer = extract(text);
    // Chinese numerals are respelled.
    let is_piece = |answer: &str| text.contains(answer) || !text.is_ascii();
    assert!(is_piece(&answer) && answer == answer.trim());
    assert_eq!(extract(&format!("{text}<answer>4*6</answer>")), "4*6");
    let (cards, target) = ([4, 6].map(Number::whole), Number::whole(24));
    for marked in [false, true] {
        let (verdict, answer) =
            grade(text, &cards, &target, Rules::STANDARD, marked, &StopCheck::never()).unwrap();
        assert!(is_piece(&answer) && !verdict.message().is_empty() && !verdict.chinese().is_empty());
        assert!(verdict.reason() != Reason::Ok || verdict.reading.is_some_and(|(_, value)| value == target));
    }
});
