//! Judges a typed message: a formula, a step, or a claim of no solution.

use super::state::{Attempt, Move, Reply};
use super::tiles::after_steps;
use crate::common::error::Result;
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;
use crate::common::text::fold;
use crate::game24::checker::{Reason, Verdict, extract};
use crate::game24::expression::Step;
use crate::game24::operation::Operation;

impl Attempt {
    /// The text is right by itself, or as the next step; or it is a sound step; or it has a fault.
    pub fn judge(&mut self, typed: &str, stop: &StopCheck) -> Result<Reply> {
        let text = self.without_chatter(typed, stop)?;
        let by_itself = self.check(&text, stop)?;
        if by_itself.reason() == Reason::Ok {
            return Ok(Reply::Right(by_itself, text));
        }
        // Working may pass over a step that does not state its result.
        let with_result = by_itself
            .reading
            .as_ref()
            .map(|(_, value)| format!("{} = {value}", text.trim_end_matches(['=', '＝', ' '])));
        let mut can_be_steps = Vec::new();
        for wording in with_result.iter().chain([&text]) {
            let verdict = self.check_working(&[wording], stop)?;
            if verdict.reason() == Reason::Ok {
                return Ok(Reply::Right(verdict, self.working_and(&[wording])));
            }
            can_be_steps.extend(self.can_go_on(&verdict).then_some(wording));
        }
        for wording in can_be_steps {
            let steps = self.add_step(wording, stop)?;
            if !steps.is_empty() {
                return Ok(Reply::Stepped(steps));
            }
            self.undo();
        }
        self.fault(&text, with_result.as_ref().unwrap_or(&text), by_itself, stop)
    }

    /// Adds typed text to the working, unjudged, and returns the steps to show for it.
    pub fn add_step(&mut self, wording: &str, stop: &StopCheck) -> Result<Vec<Step>> {
        let done = self.check_working(&[], stop)?.steps_and_remaining().0.len();
        let (mut steps, remaining) = self.check_working(&[wording], stop)?.steps_and_remaining();
        steps.drain(..done.min(steps.len()));
        let (mut tiles, steps) = after_steps(self.tiles(), steps, &remaining, &self.cards);
        if !self.rules.wider.ordered {
            tiles.sort_by_key(|tile| tile.place);
        }
        let working = [self.working(), &[wording.into()]].concat();
        self.moves.push(Move { working, was_typed: true, tiles });
        Ok(steps)
    }

    /// The formula in "@bot is (4+2)*(3+1) right?".
    fn without_chatter(&self, typed: &str, stop: &StopCheck) -> Result<String> {
        let text = without_question(typed.trim());
        if self.check(text, stop)?.reason() == Reason::Syntax {
            let found = extract(text, stop)?;
            if !is_unread(&self.check(&found, stop)?) {
                return Ok(found);
            }
        }
        Ok(text.into())
    }

    /// Whether every step is sound, and another can follow.
    fn can_go_on(&self, verdict: &Verdict) -> bool {
        let (steps, remaining) = verdict.steps_and_remaining();
        let has_more = remaining.len() > 1 || self.rules.wider.factorials || self.rules.wider.roots;
        let is_sound =
            steps.last().zip(verdict.reading.as_ref()).is_some_and(|(last, read)| last.result == read.1);
        (verdict.reason() == Reason::Cards || verdict.only_misses_the_target())
            && verdict.extra.is_empty()
            && is_sound
            && has_more
    }

    fn fault(&self, text: &str, with_result: &str, by_itself: Verdict, stop: &StopCheck) -> Result<Reply> {
        if is_unread(&by_itself) && !text.chars().any(|mark| fold(mark).is_numeric()) {
            return Ok(Reply::Chat);
        }
        if let Some((formula, _)) = by_itself.reading.as_ref().filter(|_| by_itself.reason() == Reason::Cards)
        {
            // A lone number, or "-11" typed to go on from the last result.
            let is_only_a_sign =
                |step: &Step| step.op == Operation::Basic(Op::Sub) && formula.cards().len() == 1;
            if formula.steps().iter().all(is_only_a_sign) {
                return Ok(Reply::NoStep);
            }
            // Before a second step, a first is judged as a step, and not for the cards that it leaves out.
            if self.working().is_empty() && formula.cards().len() < self.cards.len() {
                return Ok(Reply::Wrong(self.check_working(&[with_result, "0+0=0"], stop)?));
            }
        }
        // Text that is no step at all leaves the working as it was.
        let (before, as_step) = (self.check_working(&[], stop)?, self.check_working(&[text], stop)?);
        let is_passed_over =
            as_step.steps_and_remaining().0 == before.steps_and_remaining().0 && as_step.reading.is_some();
        Ok(Reply::Wrong(if is_passed_over || as_step.reason() == Reason::Syntax {
            by_itself
        } else {
            as_step
        }))
    }
}

fn is_unread(verdict: &Verdict) -> bool {
    matches!(verdict.reason(), Reason::Syntax | Reason::Empty)
}

/// The text without a closing "，对吗？" or the like.
fn without_question(text: &str) -> &str {
    let unmarked = text.strip_suffix(['?', '？', '。']).unwrap_or(text);
    match ["对吗", "对不对", "对吧", "吧"].iter().find_map(|question| unmarked.strip_suffix(question))
    {
        Some(rest) => rest.strip_suffix(['，', ',']).unwrap_or(rest),
        None => text,
    }
}
