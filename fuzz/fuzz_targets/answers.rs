//! No answer makes `check` fail, strict marking passes no more than plain, and what was read, from a
//! formula or from working, is judged the same once printed.
#![no_main]

use cardtable::common::number::Number;
use cardtable::common::parallel::StopCheck;
use cardtable::game24::{Reason, Rules, Style, Wider, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (cards, target) = ([1, 2, 3, 4].map(Number::whole), Number::whole(24));
    let wider = Wider { powers: true, factorials: true, roots: true, joined: true, ordered: true };
    for rules in [Rules::STANDARD, Rules::TV_COUNTDOWN, Rules { wider, ..Rules::STANDARD }] {
        let judge = |text: &str| check(text, &cards, &target, rules, false, &StopCheck::never()).unwrap();
        let verdict = judge(text);
        assert!(!verdict.message().is_empty() && !verdict.chinese().is_empty());
        let strict = check(text, &cards, &target, rules, true, &StopCheck::never()).unwrap();
        assert!(strict.reason() != Reason::Ok || verdict.reason() == Reason::Ok);
        assert!(!strict.chinese().is_empty() && !verdict.steps_and_remaining().1.is_empty());
        let Some((expression, value)) = &verdict.reading else {
            assert_ne!(verdict.reason(), Reason::Ok);
            continue;
        };
        assert_eq!(expression.value(), *value);
        assert!(verdict.reason() != Reason::Ok || *value == target);
        for style in [Style::Ascii, Style::Pretty, Style::Latex] {
            let again = judge(&expression.print(style));
            // A decimal prints as a fraction, which then reads as a division.
            // Joined digits that are no cards print as one number, and may be split differently.
            let is_settled = !(rules.wider.joined && verdict.reason() == Reason::Cards);
            if is_settled
                && again.reason() != Reason::TooLong
                && expression.cards().iter().all(Number::is_whole)
            {
                assert_eq!(again.reading, verdict.reading);
                // A false `=` is a fault of the text, and not of the formula before it.
                assert!(again.reason() == verdict.reason() || verdict.reason() == Reason::Value);
            }
        }
    }
});
