//! Follows the steps of working from the cards to the target.
//!
//! Each step takes numbers from the table and puts its result back. With 3 3 8 8, `8/3 = 8/3` leaves
//! 3, 8 and 8/3. In the next step, `3 - 8/3 = 1/3`, the `8/3` may be that result or two cards. The
//! readings are tried one after another, and the working is right if any is.
//!
//! The result is tried first. That leaves the cards, which can still make the same number later, so
//! right working hardly ever needs a second try, and the number of tries can be bounded.

use std::cell::Cell;

use smallvec::SmallVec;

use super::formula::{banned_operator, evaluate, misarranged};
use super::verdict::{Finding, Progress, Verdict};
use crate::common::number::Number;
use crate::game24::checker::arrangement::{compare_cards, digits, split};
use crate::game24::checker::fault::{Fault, Reason};
use crate::game24::checker::formulas::{Equation, parse};
use crate::game24::checker::task::Task;
use crate::game24::expression::{Expression, Token};
use crate::game24::operation::Undefined;
use crate::game24::rules::Rules;

/// How many more readings of one answer may be tried.
pub struct ReadingBudget(Cell<usize>);

impl ReadingBudget {
    pub fn for_steps(steps: &[&Equation], rules: Rules) -> Self {
        const MOST_TRIES: usize = 1000;
        // A power or a factorial may have a thousand digits, so working that is full of them gets fewer tries.
        let costly = || steps.iter().map(|step| step.powers_and_factorials()).sum::<usize>();
        Self(Cell::new(MOST_TRIES / if rules.basic().is_some() { 1 } else { 1 + costly() }))
    }

    /// Uses one up, if there is one left.
    pub fn take(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) > 0
    }
}

pub fn judge_steps(
    steps: &[&Equation],
    &Task { cards, target, rules, .. }: &Task,
    tries: &ReadingBudget,
) -> Verdict {
    let mut working = Working { steps, cards, target, rules, choices: SmallVec::new(), asked: 0 };
    let (mut most_sound, mut verdict) = working.try_once();
    while verdict.reason() != Reason::Ok && working.next_choices() && tries.take() {
        let (sound, other) = working.try_once();
        if sound > most_sound {
            (most_sound, verdict) = (sound, other);
        }
    }
    verdict
}

/// A number on the table, and the step that made it unless it is a card.
#[derive(Clone)]
struct OnTable {
    value: Number,
    step: Option<u8>,
}

/// A sound step, and for each of its numbers the step that made it.
struct SoundStep {
    formula: Expression,
    sources: SmallVec<[Option<u8>; 8]>,
}

struct Working<'a, 'text> {
    steps: &'a [&'a Equation<'text>],
    cards: &'a [Number],
    target: &'a Number,
    rules: Rules,
    /// For each place that can be read two ways, whether the present try takes the second.
    choices: SmallVec<[bool; 32]>,
    asked: usize,
}

impl Working<'_, '_> {
    /// Moves on to the next way to read the working, if there is one.
    fn next_choices(&mut self) -> bool {
        let last_first = self.choices[..self.asked].iter().rposition(|&is_second| !is_second);
        self.choices.truncate(last_first.map_or(0, |place| place + 1));
        self.choices.last_mut().map(|last| *last = true).is_some()
    }

    fn takes_second_reading(&mut self) -> bool {
        if self.asked == self.choices.len() {
            self.choices.push(false);
        }
        self.asked += 1;
        self.choices[self.asked - 1]
    }

    /// How many steps are sound in the present reading, with one more if all is right, and its verdict.
    fn try_once(&mut self) -> (usize, Verdict) {
        let mut table: SmallVec<[_; 8]> =
            self.cards.iter().map(|card| OnTable { value: card.clone(), step: None }).collect();
        let (mut made, mut extra, mut fault) = (SmallVec::<[SoundStep; 4]>::new(), Vec::new(), None);
        self.asked = 0;
        for (place, equation) in self.steps.iter().enumerate() {
            let found = match self.take_step(equation, place, &mut table, &mut extra) {
                Ok(step) => self.add(step, &mut made),
                Err(found) => Some(found),
            };
            if let Some(found) = found {
                fault = Some(Fault::InStep(equation.number, found.into()));
                break;
            }
        }
        let (mut reading, mut missing) = (None, Vec::new());
        if let (None, Some(OnTable { value, .. })) = (&fault, table.last()) {
            let mut expression = Expression::default();
            write_out(&made, made.len() - 1, &mut expression);
            if self.rules.use_all && table.len() > 1 {
                (fault, missing) =
                    (Some(Fault::StopsTooSoon), compare_cards(expression.cards(), self.cards, self.rules).0);
            } else if value != self.target {
                fault = Some(Fault::Value { target: self.target.clone() });
            }
            reading = Some((expression, value.clone()));
        }
        let score = made.len() + usize::from(fault.is_none());
        let progress = Progress::OfWorking {
            cards: self.cards.into(),
            steps: made.into_iter().map(|step| step.formula).collect(),
            rules: self.rules,
        };
        (
            score,
            Verdict {
                finding: fault.map_or(Finding::Right, Finding::Wrong),
                progress,
                reading,
                missing,
                extra,
            },
        )
    }

    /// Adds a step to those `made`, or returns what is misarranged in the formula that it completes.
    fn add(&self, step: SoundStep, made: &mut SmallVec<[SoundStep; 4]>) -> Option<Fault> {
        made.push(step);
        if self.rules.basic().is_some() {
            return None;
        }
        let mut expression = Expression::default();
        write_out(made, made.len() - 1, &mut expression);
        let used = expression.cards();
        let skips_a_card = self.rules.wider.ordered
            && self.rules.use_all
            && !self.cards.windows(used.len()).any(|window| window == used);
        let fault = misarranged(&expression, self.cards, self.rules);
        fault
            .or_else(|| skips_a_card.then(|| Fault::OutOfOrder(self.cards.into())))
            .inspect(|_| _ = made.pop())
    }

    /// The places on the table that a number of a step stands for: one, or one for each joined digit.
    fn places_of(
        &mut self,
        number: &Number,
        (is_first, is_joinable): (bool, bool),
        table: &[OnTable],
        taken: u32,
    ) -> SmallVec<[usize; 4]> {
        let free = |taken: u32| (0..table.len()).filter(move |at| taken >> at & 1 == 0);
        let mut equal: SmallVec<[usize; 4]> = free(taken).filter(|&at| table[at].value == *number).collect();
        // Of equal numbers, a step starts from the latest result and goes on with a card.
        if is_first {
            equal.reverse();
        }
        let as_digits = is_joinable.then(|| digits(number)).flatten().and_then(|digits| {
            digits.iter().try_fold(SmallVec::<[usize; 4]>::new(), |mut places, digit| {
                let is_card = |at: &usize| {
                    table[*at].step.is_none() && table[*at].value == *digit && !places.contains(at)
                };
                places.push(free(taken).find(is_card)?);
                Some(places)
            })
        });
        if let Some(places) = as_digits.filter(|_| equal.is_empty() || self.takes_second_reading()) {
            return places;
        }
        // Which of equal numbers is meant matters only under the wider rules.
        equal.dedup_by_key(|at| table[*at].step);
        while equal.len() > 1 && self.rules.basic().is_none() && self.takes_second_reading() {
            equal.remove(0);
        }
        equal.truncate(1);
        equal
    }

    /// Changes `table` by one step, or else lists in `extra` the numbers that it lacks.
    fn take_step(
        &mut self,
        equation: &Equation,
        place: usize,
        table: &mut SmallVec<[OnTable; 8]>,
        extra: &mut Vec<Number>,
    ) -> Result<SoundStep, Fault> {
        let (rules, last) = (self.rules, table.last().filter(|last| last.step.is_some()));
        let goes_on = equation.goes_on_by.zip(last);
        let spelled =
            goes_on.map(|(op, last)| format!("({}){}{}", last.value, op.symbol(), equation.formula()));
        let text = spelled.as_deref().unwrap_or(equation.formula());
        // Only a result can be a fraction or negative.
        let mut results: SmallVec<[&Number; 4]> = table
            .iter()
            .map(|number| &number.value)
            .filter(|value| value.is_negative() || !value.is_whole())
            .collect();
        let has_such_results = !results.is_empty();
        let mut is_result = |number: &Number| {
            let at =
                results.iter().position(|result| *result == number).filter(|_| !self.takes_second_reading());
            at.map(|at| results.swap_remove(at)).is_some()
        };
        let mut parsed = parse(text, rules, if has_such_results { Some(&mut is_result) } else { None })?;
        // `8/3 = 8/3` divides two cards, even with another 8/3 on the table.
        if has_such_results && parsed.expression.tokens.len() == 1 {
            parsed = parse(text, rules, None)?;
        }
        drop(results);
        if let Some(fault) = banned_operator(&parsed, rules) {
            return Err(fault);
        }

        let (mut taken, mut joined, mut sources) = (0_u32, 0, SmallVec::new());
        for (number, position) in parsed.expression.cards().iter().zip(0..) {
            let is_joinable = parsed.joinable.unbounded_shr(position) & 1 == 1;
            let places = self.places_of(number, (position == 0, is_joinable), table, taken);
            extra.extend(places.is_empty().then(|| number.clone()));
            joined |= u64::from(places.len() > 1).unbounded_shl(position);
            for at in places {
                taken |= 1 << at;
                sources.push(table[at].step);
            }
        }
        if joined != 0 {
            parsed.expression = split(&parsed.expression, joined);
        }
        if !extra.is_empty() {
            extra.sort_unstable();
            return Err(Fault::NotOnTable);
        }
        let value = match evaluate(&parsed, rules) {
            (Some(value), None) => value,
            (_, fault) => return Err(fault.unwrap_or(Fault::Undefined(Undefined::DivisionByZero))),
        };
        if let Some(fault) = equation.disagreement(text, &value) {
            return Err(fault);
        }
        table.retain(|_| {
            let is_kept = taken & 1 == 0;
            taken >>= 1;
            is_kept
        });
        table.push(OnTable { value, step: Some(place as u8) });
        Ok(SoundStep { formula: parsed.expression, sources })
    }
}

/// Appends step `place` to `expression`, with each earlier result replaced by the formula that made it.
fn write_out(made: &[SoundStep], place: usize, expression: &mut Expression) {
    let SoundStep { formula, sources } = &made[place];
    let mut numbers = formula.cards.iter().zip(sources);
    for &token in &formula.tokens {
        match matches!(token, Token::Card | Token::Digit).then(|| numbers.next()).flatten() {
            Some((_, Some(step))) => write_out(made, usize::from(*step), expression),
            card => {
                expression.tokens.push(token);
                expression.cards.extend(card.map(|(card, _)| card.clone()));
            }
        }
    }
}
