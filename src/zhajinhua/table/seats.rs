//! Sets of seats.

use crate::zhajinhua::card::{Card, MOST_PLAYERS};
use crate::zhajinhua::ranking::Ranking;

/// A bit for each seat.
pub type Seats = u32;

pub fn seats_in(mut seats: Seats) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let first = (seats != 0).then_some(seats.trailing_zeros() as u8)?;
        seats &= seats - 1;
        Some(first)
    })
}

pub fn has_seat(seats: Seats, seat: u8) -> bool {
    seats.unbounded_shr(seat.into()) & 1 == 1
}

/// Each winner's part of the pot. Odd chips go one each, in order from the first player.
pub fn shares(pot: u64, winners: Seats) -> impl Iterator<Item = (u8, u64)> {
    let count = u64::from(winners.count_ones());
    seats_in(winners).zip(0..).map(move |(seat, place)| (seat, pot / count + u64::from(place < pot % count)))
}

/// The judge for real cards: those of `seats` that win.
pub fn winning_seats(seats: Seats, ranking: &Ranking, cards: impl Fn(u8) -> [Card; 3]) -> Seats {
    let mut scores = [[0]; MOST_PLAYERS];
    let mut count = 0;
    for seat in seats_in(seats) {
        scores[count] = [ranking.score_dealt(cards(seat))];
        count += 1;
    }
    let best = ranking.judge(&mut scores[..count]);
    seats_in(seats).zip(scores).map(|(seat, score)| Seats::from(score == best) << seat).sum()
}
