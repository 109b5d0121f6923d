//! What `extract` returns is a trimmed piece of the reply, and a later tag outranks anything.
#![no_main]

use cardtable::game24::extract;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let answer = extract(text);
    assert!(text.contains(answer) && answer == answer.trim());
    assert_eq!(extract(&format!("{text}<answer>4*6</answer>")), "4*6");
});
