//! The moves so far.

use itertools::Itertools;

use super::tiles::Tile;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::checker::{Verdict, check, check_steps};
use crate::game24::expression::Step;
use crate::game24::rules::Rules;

#[derive(Debug, Clone)]
pub struct Attempt {
    pub cards: Vec<Number>,
    pub target: Number,
    pub rules: Rules,
    pub(super) moves: Vec<Move>,
}

#[derive(Debug, Clone)]
pub(super) struct Move {
    /// All the steps so far, as the checker reads them.
    pub working: Vec<String>,
    pub was_typed: bool,
    /// What the move left on the table.
    pub tiles: Vec<Tile>,
}

/// What came of a move.
#[derive(Debug, Clone)]
pub enum Reply {
    /// The puzzle is solved, by this text.
    Right(Verdict, String),
    Wrong(Verdict),
    Stepped(Vec<Step>),
    /// A lone number.
    NoStep,
    /// Text without a digit.
    Chat,
    /// Under `ordered`, the second tile is not the first one's neighbour to the right.
    OutOfOrder,
    NoDigits,
}

impl Attempt {
    pub fn new(cards: Vec<Number>, target: Number, rules: Rules) -> Self {
        Self { cards, target, rules, moves: Vec::new() }
    }

    /// From left to right.
    pub fn tiles(&self) -> Vec<Tile> {
        match self.moves.last() {
            Some(last) => last.tiles.clone(),
            None => self.cards.iter().enumerate().map(|(place, card)| Tile::card(place, card)).collect(),
        }
    }

    /// The sound steps, as the checker reads them.
    pub fn working(&self) -> &[String] {
        self.moves.last().map_or(&[], |last| &last.working)
    }

    /// The tiles' values: lowest first, unless their order counts.
    pub fn remaining(&self) -> Vec<Number> {
        let values = self.tiles().into_iter().map(|tile| tile.value);
        if self.rules.wider.ordered { values.collect() } else { values.sorted_unstable().collect() }
    }

    pub fn can_undo(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn undo(&mut self) {
        self.moves.pop();
    }

    pub(super) fn working_and(&self, further: &[&str]) -> String {
        self.working().iter().map(String::as_str).chain(further.iter().copied()).join("; ")
    }

    /// The verdict on the working, followed by `further` steps.
    pub(super) fn check_working(&self, further: &[&str], stop: &StopCheck) -> Result<Verdict> {
        check_steps(&self.working_and(further), &self.cards, &self.target, self.rules, stop)
    }

    pub(super) fn check(&self, text: &str, stop: &StopCheck) -> Result<Verdict> {
        check(text, &self.cards, &self.target, self.rules, true, stop)
    }
}
