//! The answers that stand unmarked in a reply, from the last to the first.

use super::calculations::Calculations;
use super::candidate::{Answer, Candidate, Role, written};
use crate::common::parallel::Stopped;
use crate::game24::checker::claims::{is_nearest_miss, last_claim, sentence_start};
use crate::game24::checker::formulas::{Formula, Setting, gives_reason, touching_between};
use crate::game24::checker::task::Task;

pub struct Prose<'a> {
    text: &'a str,
    task: &'a Task<'a>,
    calculations: Calculations<'a>,
    /// Where the calculation starts that was last passed.
    later_formula: usize,
    /// The text after this holds no claim.
    claims_end: usize,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str, task: &'a Task<'a>) -> Self {
        let calculations = Calculations::new(text, task);
        Self { text, task, calculations, later_formula: text.len(), claims_end: text.len() }
    }

    pub fn has_formula_after(&mut self, floor: usize) -> Result<bool, Stopped> {
        Ok(self.calculations.get(0, floor)?.is_some())
    }

    /// The next guess or claim that ends after `floor`. Before `retraction`, a guess must be set equal to the target.
    pub fn next_after(&mut self, floor: usize, retraction: usize) -> Result<Option<Candidate>, Stopped> {
        while let Some(last) = self.calculations.get(0, floor)? {
            self.task.stop.tick(20)?;
            let may_count = last.formula.span().start >= retraction || last.is_set_equal_to_target(self.task);
            let length = if may_count { self.calculations.guess_ending_at(0)? } else { None };
            let Some(length) = length else {
                self.pass(1);
                continue;
            };
            // A formula in the sentence of a claim belongs to the claim.
            let start = self.calculations.found[0].formula.span().start;
            if let Some(claim) = self.claim_after(sentence_start(self.text, start).max(floor))? {
                return Ok(Some(claim));
            }
            let guess = self.guess(length)?;
            self.pass(length);
            return Ok(Some(guess));
        }
        self.claim_after(floor)
    }

    fn pass(&mut self, count: usize) {
        if let Some(first) = self.calculations.found.drain(..count).next_back() {
            self.later_formula = first.formula.span().start;
        }
    }

    fn claim_after(&mut self, start: usize) -> Result<Option<Candidate>, Stopped> {
        let range = start.min(self.claims_end)..self.claims_end;
        self.claims_end = range.start;
        let claim = last_claim(self.text, range, self.task)?;
        Ok(claim.map(|claim| Candidate { answer: Answer::in_words(&self.text[claim]), role: Role::Claim }))
    }

    fn guess(&mut self, length: usize) -> Result<Candidate, Stopped> {
        let (text, task) = (self.text, self.task);
        let gap = self.calculations.gap_before(length - 1)?;
        let (formulas, last) = (self.calculations.formulas(0, length), &self.calculations.found[0]);
        let touched = formulas.iter().enumerate().find_map(|(place, formula)| {
            let start = place.checked_sub(1).map_or(gap.start, |before| formulas[before].span().end);
            let next = formulas.get(place + 1).map(Formula::span);
            let setting = if next.is_some() { Setting::Step } else { Setting::Prose };
            touching_between(
                text,
                formula,
                start..next.map_or(self.later_formula, |next| next.start),
                setting,
                task,
            )
        });
        let answer = match touched {
            Some(span) => Answer::touched(&text[span]),
            None => Answer::of(written(text, &formulas, task)),
        };
        let role = if is_nearest_miss(text, gap.end) {
            Role::NearestMiss
        } else if length == 1 && !last.is_long(task) || length > 1 && gives_reason(&text[gap.clone()]) {
            Role::Check
        } else {
            Role::Guess
        };
        Ok(Candidate { answer, role })
    }
}
