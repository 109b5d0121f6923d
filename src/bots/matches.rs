//! Duplicate matches between bots: every bot plays every seat of a deal, which cancels the luck of the cards.

use super::game::Game;
use super::random_source::RandomSource;
use crate::common::error::Error;
use crate::common::index::to_usize;
use crate::zhajinhua::table::{Name, Table};

/// Each bot's mean gain in antes a hand, and its standard error. `act` makes a bot's move at the table.
///
/// Every deal is played once from each rotation of the seats, and those hands together are one sample.
pub fn play_match<E: From<Error>>(
    game: &Game,
    deals: u64,
    mut act: impl FnMut(usize, &Name, &mut Table) -> Result<(), E>,
) -> Result<Vec<(f64, f64)>, E> {
    let (players, mut sums) = (game.players, vec![(0.0, 0.0); game.players]);
    RandomSource::with_match_seed(game.seed, 0, || {
        for deal in 0..deals {
            let (dealt, mut gains) = (game.table(deal)?, vec![0.0; players]);
            for rotation in 0..players {
                let mut table = dealt.clone();
                while let Some(&Name::Number(seat)) = table.turn() {
                    act((to_usize(seat as u64) + rotation) % players, &Name::Number(seat), &mut table)?;
                }
                for (seat, (_, payoff)) in table.payoffs().into_iter().enumerate() {
                    gains[(seat + rotation) % players] += payoff as f64;
                }
            }
            for ((sum, squares), gain) in sums.iter_mut().zip(gains) {
                (*sum, *squares) = (*sum + gain, *squares + gain * gain);
            }
        }
        Ok::<_, E>(())
    })?;
    let (count, unit) = (deals as f64, (players as u64 * game.betting.ante) as f64);
    let stderr = |sum: f64, squares: f64| match deals {
        1 => f64::INFINITY,
        _ => ((squares - sum * sum / count).max(0.0) / (count - 1.0) / count).sqrt(),
    };
    Ok(sums.into_iter().map(|(sum, squares)| (sum / count / unit, stderr(sum, squares) / unit)).collect())
}
