//! Judges a move that is made on the tiles themselves.

use super::state::{Attempt, Move, Reply};
use super::tiles::Tile;
use crate::common::error::{Result, invalid};
use crate::common::parallel::StopCheck;
use crate::game24::checker::{Reason, check};
use crate::game24::expression::Token;
use crate::game24::operation::Operation;
use crate::game24::rules::Rules;

/// `first` and `second` count the tiles from the left.
#[derive(Debug, Clone, Copy)]
pub struct Click {
    pub first: usize,
    /// `None` joins digits.
    pub operation: Option<Operation>,
    pub second: Option<usize>,
}

impl Attempt {
    /// Makes one tile of those that were clicked. A last step that misses the target is made too, so that the
    /// player sees what it came to.
    pub fn click(&mut self, click: Click, stop: &StopCheck) -> Result<Reply> {
        let (Click { first, operation, second }, mut tiles) = (click, self.tiles());
        let last = second.unwrap_or(first);
        let takes_one = operation.is_some_and(Operation::takes_one_operand);
        if first.max(last) >= tiles.len() || second == Some(first) || takes_one != second.is_none() {
            return Err(invalid!("these tiles cannot make a step"));
        }
        // Where cards may be left over, those between the two are given up.
        if self.rules.wider.ordered && (last < first || self.rules.use_all && last > first + 1) {
            return Ok(Reply::OutOfOrder);
        }
        let (left, right) = (&tiles[first], second.map(|second| &tiles[second]));
        let formula = match (operation, right) {
            (Some(operation), _) => left.formula_with(right, Token::Op(operation)),
            (None, Some(right)) if left.is_digits() && right.is_digits() => left.digits_with(right),
            (None, _) => return Ok(Reply::NoDigits),
        };
        let text = formula.to_string();
        let as_a_part =
            check(&text, &self.cards, &self.target, Rules { use_all: false, ..self.rules }, true, stop)?;
        if !matches!(as_a_part.reason(), Reason::Ok | Reason::Value) {
            return Ok(Reply::Wrong(as_a_part));
        }

        let step = operation.and_then(|_| formula.steps().pop());
        tiles[last] = Tile { value: formula.value(), formula, place: tiles[last].place };
        if self.rules.wider.ordered {
            tiles.drain(first..last);
        } else if first != last {
            tiles.remove(first);
        }
        let is_last_tile = tiles.len() == 1;
        // Whole formulas name the cards themselves, where a step such as "-6 / 1" could mean the card 6.
        let made = tiles.iter().filter(|tile| !tile.is_card() && !tile.is_digits());
        let working = made.map(|tile| format!("{} = {}", tile.formula, tile.value)).collect();
        self.moves.push(Move { working, was_typed: false, tiles });

        let verdict = self.check(&text, stop)?;
        Ok(match verdict.reason() {
            Reason::Ok => Reply::Right(verdict, text),
            _ if is_last_tile => Reply::Wrong(verdict),
            _ => Reply::Stepped(step.into_iter().collect()),
        })
    }
}
