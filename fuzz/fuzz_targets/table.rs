//! Each line is played or refused. No chip is made or lost, and the history replays to the same table.
#![no_main]

use cardtable::zhajinhua::table::{Betting, Name, Request, Setup, Table};
use cardtable::zhajinhua::{Ranking, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let betting = Betting::named(["standard", "teen_patti", "brag"][text.len() % 3]).unwrap();
    let mut table = Table::new(Setup {
        names: [
            Name::Text("张三".into()),
            Name::Text("Bo".into()),
            Name::Text("@bo".into()),
            Name::Number(5),
        ]
        .into(),
        ranking: Ranking::shared(Rules::STANDARD),
        betting: betting.into(),
        seed: Some(1),
        number: 0,
        first: 0,
        chips: vec![50, 2, 9, 39],
        cards: Vec::new(),
    })
    .unwrap();
    let mut replayed = table.clone();
    for line in text.lines() {
        let before = table.view(None).ok();
        if let Err(illegal) = table.play(Request::Text(line), None) {
            assert!(
                illegal.in_words().iter().all(|words| !words.is_empty()) && table.view(None).ok() == before
            );
        }
        assert_eq!(table.pot() + table.chips().iter().sum::<u64>(), 100);
    }
    for event in table.history() {
        if let Some(action) = event.action() {
            assert!(replayed.play(Request::Text(&action.to_string()), Some(&event.player)).is_ok());
        }
    }
    assert!(replayed.view(None).ok() == table.view(None).ok());
});
