//! Each line is played or refused. No chip is made or lost, and the history replays to the same table.
#![no_main]

use cardtable::common::parallel::StopCheck;
use cardtable::zhajinhua::table::{Betting, Name, Record, Request, Setup, Table};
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
    for line in text.lines() {
        let before = table.view(None).ok();
        if let Err(illegal) = table.play(Request::Text(line), None) {
            assert!(
                illegal.in_words().iter().all(|words| !words.is_empty()) && table.view(None).ok() == before
            );
        }
        assert_eq!(table.pot() + table.chips().iter().map(|(_, chips)| chips).sum::<u64>(), 100);
    }
    let replayed = Record::of(&table).replay(&StopCheck::never()).unwrap();
    assert!(replayed.view(None).ok() == table.view(None).ok());
});
