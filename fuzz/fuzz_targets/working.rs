//! Text made of the pieces of working and prose, which random bytes seldom hit on. What passes is right.
#![no_main]

use cardtable::common::number::Number;
use cardtable::common::parallel::StopCheck;
use cardtable::game24::{Reason, Rules, Wider, check, extract, grade, solution_index};

#[rustfmt::skip]
const PIECES: [&str; 76] = [
    "3", "8", "8/3", "1/3", "24", "5", "-5", "1.", "+", "-", "*", "/", "=", "(", ")", " ", ", ", "\n", "- ", "**",
    "8/3=8/3", "3-8/3=1/3", "8/(1/3)=24", "8/(3-8/3)", "再", "除以", "除", "减", "得", " is ", " then ", "Step ", "①",
    "（", "÷", r"\frac{8}{3}", r"\boxed{", "}", "Answer: ", "<answer>", "</answer>", "<|im_end|>", " since ", "≈", "!",
    "(left: 3 8)", "no solution", "x",
    "<think>", "</think>", r"\(", r"\)", "一", "十", "三八", " squared", "答：", "Check: ", "剩下", "√", "^", "²", "<", "\"",
    "2.666667", "0.333333", "[[", "]]", "[THINK]", "<|channel|>analysis", "<|end|>", " or ", "wait", "无解", "。", " > ",
];

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    let text: String = choices.iter().map(|&choice| PIECES[usize::from(choice) % PIECES.len()]).collect();
    let (cards, target, stop) = ([3, 3, 8, 8].map(Number::whole), Number::whole(24), StopCheck::never());
    let wider = Rules {
        wider: Wider { powers: true, factorials: true, roots: true, joined: true, ordered: false },
        ..Rules::STANDARD
    };
    for (rules, marked) in
        [(wider, false), (Rules::STANDARD, false), (Rules::STANDARD, true), (Rules::TV_COUNTDOWN, false)]
    {
        let (verdict, _) = grade(&text, &cards, &target, rules, marked, &stop).unwrap();
        assert!(verdict.reason() != Reason::Ok || verdict.reading.is_some_and(|(_, value)| value == target));
    }
    for answer in [&text[..], &extract(&text, &stop).unwrap()] {
        let [plain, strict] = [false, true]
            .map(|strict| check(answer, &cards, &target, Rules::STANDARD, strict, &stop).unwrap());
        assert!(strict.reason() != Reason::Ok || plain.reason() == Reason::Ok);
        assert!(!plain.message().is_empty() && !strict.chinese().is_empty());
        if plain.reason() == Reason::Ok {
            // These cards have one solution.
            assert_eq!(solution_index(answer, &cards, &target, Rules::STANDARD, &stop), Ok(Some(0)));
            assert_eq!(plain.steps_and_remaining().1, std::slice::from_ref(&target));
        }
    }
});
