//! The formulas of a text from the last to the first, and which of them amount to a guess.

use std::collections::VecDeque;
use std::ops::Range;

use crate::common::notation::NumberList;
use crate::common::parallel::Stopped;
use crate::common::text::boundary_from;
use crate::game24::checker::arrangement::take;
use crate::game24::checker::formulas::{Equation, Formula, each_formula, gives_reason};
use crate::game24::checker::marks::start_of_last_line;
use crate::game24::checker::task::Task;

/// This bounds the work for each calculation of a reply, and so keeps the time linear.
const MOST_NEEDED: usize = 60;
/// How many bytes of a long line are read at once. Any formula that can be judged is under half of this.
const WINDOW: usize = 10_000;

pub struct Calculation<'a> {
    pub formula: Formula,
    equation: Equation<'a>,
    pub operands: NumberList,
    /// The numbers of the stated result: one, or two for a fraction.
    pub result: NumberList,
}

impl Calculation<'_> {
    pub fn is_set_equal_to_target(&self, task: &Task) -> bool {
        let is_fraction = || !task.target.is_whole() && self.result.len() == 2;
        matches!(&self.result[..], [result] if task.is_target(result)) || is_fraction()
    }

    /// Whether it has as many numbers as the hand, which is four if it is not known.
    pub fn is_long(&self, task: &Task) -> bool {
        self.operands.len() >= if task.cards.is_empty() { 4 } else { task.cards.len() }
    }
}

/// Reads only as far back as it is asked to. Place 0 is the last calculation that has not been dropped.
pub struct Calculations<'a> {
    text: &'a str,
    task: &'a Task<'a>,
    /// The text before this has not been read yet.
    unread: usize,
    pub found: VecDeque<Calculation<'a>>,
}

impl<'a> Calculations<'a> {
    pub fn new(text: &'a str, task: &'a Task<'a>) -> Self {
        Self { text, task, unread: text.len(), found: VecDeque::new() }
    }

    /// The calculation at `place`, if it ends after `floor`.
    pub fn get(&mut self, place: usize, floor: usize) -> Result<Option<&Calculation<'a>>, Stopped> {
        while self.found.len() <= place && self.unread > floor {
            self.read_a_line()?;
        }
        Ok(self.found.get(place).filter(|found| found.formula.span().end > floor))
    }

    fn read_a_line(&mut self) -> Result<(), Stopped> {
        let (text, end) = (self.text, self.unread);
        let floor = boundary_from(text, end.saturating_sub(WINDOW));
        let start = floor + start_of_last_line(&text[floor..end]);
        self.task.stop.tick(end - start)?;
        let mut formulas = Vec::new();
        each_formula(&text[start..end], &mut |formula| formulas.push(formula.moved_by(start)));
        self.unread = start;
        // The window may cut through a formula, so its first half is read again with what stands before it.
        if end - start > WINDOW * 3 / 4 && start > 0 {
            let middle = boundary_from(text, end - WINDOW / 2);
            formulas.retain(|formula| formula.span().end > middle);
            self.unread = formulas.first().map_or(middle, |first| middle.min(first.span().start));
        }
        for formula in formulas.into_iter().rev() {
            let equation = Equation::new(text, &formula, self.task);
            self.found.push_back(Calculation {
                operands: equation.operands(),
                result: equation.result(),
                formula,
                equation,
            });
        }
        Ok(())
    }

    /// The text between the calculation at `place` and the one before it.
    pub fn gap_before(&mut self, place: usize) -> Result<Range<usize>, Stopped> {
        let end = self.found[place].formula.span().start;
        let start = self.get(place + 1, 0)?.map_or(0, |before| before.formula.span().end);
        Ok(start.min(end)..end)
    }

    /// How many calculations make the guess whose last step is at `place`, if one ends there.
    ///
    /// A guess is one formula over the cards; or working; or a formula as long as the hand that is set equal to
    /// the target.
    pub fn guess_ending_at(&mut self, place: usize) -> Result<Option<usize>, Stopped> {
        const MOST_FURTHER_STEPS: usize = 3;
        // Working runs on for as long as a step uses the last result, even past the target.
        for last in place..=place + MOST_FURTHER_STEPS {
            if let Some(length) = self.whole_guess_ending_at(last)? {
                return Ok(Some(last - place + length));
            }
            if self.get(last + 1, 0)?.is_none() {
                break;
            }
            let (step, earlier) = (&self.found[last], &self.found[last + 1]);
            let uses_result = step.operands.len() > earlier.result.len()
                && take(&mut step.operands.clone(), &earlier.result);
            let gap =
                self.text.get(earlier.formula.span().end..step.formula.span().start).unwrap_or_default();
            if earlier.result.is_empty()
                || !(uses_result || step.formula.goes_on_by.is_some())
                || gives_reason(gap)
            {
                break;
            }
        }
        Ok(None)
    }

    fn whole_guess_ending_at(&mut self, place: usize) -> Result<Option<usize>, Stopped> {
        let (task, last) = (self.task, &self.found[place]);
        let is_a_formula = last.operands.len() > 1 && last.formula.goes_on_by.is_none();
        let is_over_cards = is_a_formula && task.are_its_cards(&last.operands);
        if is_over_cards && task.rules.use_all && task.rules.basic().is_some() {
            return Ok(Some(1));
        }
        let is_guess = is_over_cards
            || is_a_formula && task.cards.is_empty()
            || last.is_long(task) && last.is_set_equal_to_target(task);
        // In `2+2=4, 4*(2+2)` the first step may be written out again, or its result used.
        let mut passed = usize::MAX;
        for most in [usize::MAX, 1, 0] {
            if most == usize::MAX || most < passed {
                let mut left = most;
                if let Some(length) = self.working_ending_at(place, &mut left)? {
                    return Ok(Some(length));
                }
                passed = most - left;
            }
        }
        Ok(is_guess.then_some(1))
    }

    /// Goes back for as long as an equation states a number that a later one needs, whether truly or not.
    /// Up to `restated` steps that a later one writes out again are skipped, and each lowers `restated` by one.
    fn working_ending_at(&mut self, place: usize, restated: &mut usize) -> Result<Option<usize>, Stopped> {
        let (task, last) = (self.task, &self.found[place]);
        let (mut needed, mut goes_on) = (last.operands.clone(), last.formula.goes_on_by.is_some());
        let (mut whole, mut dead_ends) = (None, 0);
        // Working has a step for each card, and some more under the wider rules.
        for earlier in place + 1..place + 2 * task.cards.len().max(4) + 4 {
            if self.get(earlier, 0)?.is_none() || needed.len() > MOST_NEEDED {
                break;
            }
            let step = &self.found[earlier];
            if *restated > 0 && !goes_on && self.is_written_again(earlier, place) {
                *restated -= 1;
                continue;
            }
            // Once the numbers needed are just the cards, stop seeking steps that made them. The wider rules
            // go on: 25 may be 5^2, or 2 and 5.
            let is_open = || whole.is_none() || task.rules.basic().is_none() || !task.are_its_cards(&needed);
            if !step.result.is_empty() && (goes_on || is_open() && take(&mut needed, &step.result)) {
                needed.extend(step.operands.iter().cloned());
                goes_on = step.formula.goes_on_by.is_some();
                let is_whole = task.cards.is_empty() || task.are_its_cards(&needed);
                whole = if is_whole && !goes_on { Some(earlier - place + 1) } else { whole };
            } else {
                // If a dead end is inside the working, the judge will not pass over it.
                dead_ends += 1;
                if whole.is_some() || dead_ends > task.cards.len() {
                    break;
                }
            }
        }
        Ok(whole)
    }

    /// Whether a later step, up to the one at `last`, writes out the calculation at `place` again.
    fn is_written_again(&self, place: usize, last: usize) -> bool {
        let step = &self.found[place];
        let is_longer = |later: &&Calculation| later.operands.len() > step.operands.len();
        self.found.range(last..place).filter(is_longer).any(|later| step.equation.repeats(&later.equation))
    }

    /// The formulas of `count` calculations, of which the last is at `place`, in the order of the text.
    pub fn formulas(&self, place: usize, count: usize) -> Vec<Formula> {
        self.found.range(place..place + count).rev().map(|each| each.formula.clone()).collect()
    }
}
