//! Long decimals, such as `0.8333333`, which stand for the exact result of a step.

use std::ops::Range;

use crate::common::number::Number;
use crate::game24::checker::tokens::{Token, tokens};

const FEWEST_PLACES: usize = 6;
const TOLERANCE: f64 = 1e-5;

/// Where each decimal of six places or more stands.
pub fn long_decimals(side: &str) -> impl Iterator<Item = Range<usize>> {
    let is_long =
        |typed: &str| typed.split_once('.').is_some_and(|(_, places)| places.len() >= FEWEST_PLACES);
    let end = if side.contains('.') { side.len() } else { 0 };
    tokens(side, 0..end)
        .filter(move |(token, at)| *token == Token::Number && is_long(&side[at.clone()]))
        .map(|(_, at)| at)
}

/// `side` with the nearest of the `results` in place of each long decimal that is near enough to one.
pub fn with_exact_results(side: &str, results: &[Number]) -> String {
    let (mut exact, mut start) = (String::new(), 0);
    for at in long_decimals(side) {
        let typed: f64 = side[at.clone()].parse().unwrap_or(f64::NAN);
        let error = |result: &Number| (typed / result.to_f64().abs() - 1.0).abs();
        let near = results.iter().filter(|result| error(result) <= TOLERANCE);
        if let Some(result) = near.min_by(|one, other| error(one).total_cmp(&error(other))) {
            // Write the absolute value: any minus sign is in the text before the decimal.
            let size = if result.is_negative() { -result } else { result.clone() };
            exact += &side[start..at.start];
            exact += &if size.is_whole() { size.to_string() } else { format!("({size})") };
            start = at.end;
        }
    }
    exact + &side[start..]
}
