//! The formulas of a reply from the last to the first, and which of them amount to a guess.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::common::notation::NumberList;
use crate::common::operator::Op;
use crate::game24::checker::arrangement::take;
use crate::game24::checker::check::Task;
use crate::game24::checker::equation::worked_side;
use crate::game24::checker::reading::{self, Formula, Setting, each_formula, touching};

/// These bound the work for each calculation of a reply, and so keep the time linear.
const MOST_NEEDED: usize = 60;
const MOST_FURTHER_STEPS: usize = 20;
const MOST_SIDES: usize = 20;

pub struct Calculation {
    pub formula: Formula,
    /// The place of the side that is worked out, and its numbers.
    worked: usize,
    pub operands: NumberList,
    /// The numbers of the stated result: one, or two for a fraction. Signs are left out.
    pub result: NumberList,
}

/// One formula over the cards, or whole working.
pub struct Guess {
    /// Places among the calculations, from the first step to the last.
    pub steps: SmallVec<[usize; 8]>,
    /// How many cards it uses.
    pub cards: usize,
}

/// Reads only as far back as it is asked to. Place 0 is the last calculation of the text.
pub struct Calculations<'a> {
    pub text: &'a str,
    task: &'a Task<'a>,
    /// The text before this has not been read yet.
    unread: usize,
    pub found: Vec<Calculation>,
}

impl<'a> Calculations<'a> {
    pub fn new(text: &'a str, task: &'a Task<'a>) -> Self {
        Self { text, task, unread: text.len(), found: Vec::new() }
    }

    /// The calculation at `place`, if it ends after `floor`.
    pub fn get(&mut self, place: usize, floor: usize) -> Option<&Calculation> {
        while self.found.len() <= place && self.unread > floor {
            let (start, known) = (reading::start_of_last_line(&self.text[..self.unread]), self.found.len());
            let (text, task) = (self.text, self.task);
            each_formula(&text[start..self.unread], &mut |formula| {
                self.found.push(Calculation::new(
                    text,
                    task.with_closing_factorial(text, formula.moved_by(start)),
                    task,
                ));
            });
            self.found[known..].reverse();
            self.unread = start;
        }
        self.found.get(place).filter(|found| found.formula.span().end > floor)
    }

    /// The text between the calculation at `place` and the one before it.
    pub fn gap_before(&self, place: usize) -> Range<usize> {
        let end = self.found[place].formula.span().start;
        self.found.get(place + 1).map_or(self.unread, |before| before.formula.span().end).min(end)..end
    }

    /// Whether a word such as "since" or "check" introduces the calculation.
    pub fn is_given_as_reason(&mut self, place: usize) -> bool {
        self.get(place + 1, 0);
        reading::gives_reason(&self.text[self.gap_before(place)])
    }

    /// The guess whose last step is at `place`. Each result that is needed is traced to the latest step that
    /// states it, whether truly or not.
    pub fn guess_ending_at(&mut self, place: usize) -> Option<Guess> {
        let (mut steps, mut needed) = (SmallVec::from_elem(place, 1), self.found[place].operands.clone());
        // Working has a step for each card, and some dead ends between them.
        let farthest = place + 2 * self.task.cards.len() + 4;
        let mut goes_on = self.found[place].formula.goes_on_by.is_some();
        let mut whole = None;
        for earlier in place + 1.. {
            if !goes_on && self.task.are_its_cards(&needed) {
                whole = Some((steps.clone(), needed.clone()));
                // Under the wider rules a result may pass for cards, as the 25 of `5^2=25` does for 2 and 5.
                if self.task.rules.basic().is_some() {
                    break;
                }
            }
            let Some(step) =
                self.get(earlier, 0).filter(|_| earlier <= farthest && needed.len() <= MOST_NEEDED)
            else {
                break;
            };
            if !step.result.is_empty() && (goes_on || take(&mut needed, &step.result)) {
                needed.extend(step.operands.iter().cloned());
                goes_on = step.formula.goes_on_by.is_some();
                steps.insert(0, earlier);
            } else if whole.is_some() {
                break;
            }
        }
        let (mut steps, needed) = whole?;
        // Working runs on for as long as a step uses the last result.
        for later in (0..place).rev().take(MOST_FURTHER_STEPS) {
            let (last, step) = (&self.found[later + 1], &self.found[later]);
            let uses_result = !last.result.is_empty()
                && step.operands.len() > last.result.len()
                && take(&mut step.operands.clone(), &last.result);
            if !(uses_result || step.formula.goes_on_by.is_some()) || self.is_given_as_reason(later) {
                break;
            }
            steps.push(later);
        }
        Some(Guess { steps, cards: self.task.as_cards(&needed).len() })
    }

    pub fn span(&self, steps: &[usize]) -> Range<usize> {
        self.found[steps[0]].formula.span().start..self.found[steps[steps.len() - 1]].formula.span().end
    }

    /// Where the first step stands that a word or sign beside it would change, with that word or sign.
    pub fn touched(&self, steps: &[usize], setting: Setting) -> Option<Range<usize>> {
        steps.iter().find_map(|&place| {
            let end =
                place.checked_sub(1).map_or(self.text.len(), |next| self.found[next].formula.span().start);
            let setting = if Some(&place) == steps.last() { setting } else { Setting::Step };
            touching(self.text, &self.found[place].formula, self.gap_before(place).start..end, setting)
        })
    }

    /// The steps without the prose between them, for `check` to judge.
    pub fn written(&self, steps: &[usize]) -> String {
        let write = |&place: &usize| {
            let Calculation { formula, worked, .. } = &self.found[place];
            let lead = match formula.goes_on_by {
                Some(Op::Add) => "加",
                Some(Op::Sub) => "减",
                Some(Op::Mul) => "乘",
                Some(Op::Div) => "除以",
                None if steps.len() == 1 && reading::starts_with_minus(self.text, formula) => "-",
                None if steps.len() > 1 && formula.dash.is_some() => "- ",
                None => "",
            };
            let others = (0..formula.sides.len()).filter(|side| side != worked);
            let sides =
                [*worked].into_iter().chain(others).map(|side| &self.text[formula.sides[side].clone()]);
            format!("{lead}{}", sides.format("="))
        };
        steps.iter().map(write).join(";\n")
    }
}

impl Calculation {
    pub fn numbers(&self) -> NumberList {
        self.operands.iter().chain(&self.result).cloned().collect()
    }

    fn new(text: &str, formula: Formula, task: &Task) -> Self {
        let sides: SmallVec<[&str; 3]> =
            formula.sides.iter().take(MOST_SIDES).map(|side| &text[side.clone()]).collect();
        let mut numbers: SmallVec<[_; 3]> =
            sides.iter().map(|side| reading::numbers_in(side, task.rules)).collect();
        let over_cards = numbers
            .iter()
            .position(|numbers| numbers.len() > 1 && task.rules.use_all && task.are_its_cards(numbers));
        let worked =
            over_cards.or_else(|| worked_side(&sides)).filter(|_| formula.goes_on_by.is_none()).unwrap_or(0);
        let operands = numbers.remove(worked);
        Self { formula, worked, operands, result: numbers.pop().unwrap_or_default() }
    }
}
