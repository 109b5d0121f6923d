//! Judges a typed answer: a formula, working in steps, or a claim that there is no solution.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::arrangement::{as_cards, on_the_table};
use super::equation::Equation;
use super::fault::{Fault, MOST_CHARACTERS, Reason};
use super::formula::{compare_cards, judge};
use super::reading::{self, Formula, Parsed, Setting, each_formula, last_claim, prose_after, touching};
use super::verdict::{Finding, Progress, Verdict};
use super::working::judge_working;
use crate::common::error::{Result, invalid};
use crate::common::notation::read_numbers;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::limits::Limit;
use crate::game24::questions::solvable;
use crate::game24::rules::Rules;
use crate::game24::solver::{place_among_solutions, sorted};

/// Fails only on bad cards, never on the answer's text. If `strict`, every equals sign must be true,
/// and no prose may follow the last formula.
///
/// ```
/// use cardtable::common::{number::Number, parallel::StopCheck};
/// use cardtable::game24::{Rules, check};
///
/// let (cards, target) = ([1, 2, 3, 4].map(Number::whole), Number::whole(24));
/// let verdict = check("(1+2)×4+3", &cards, &target, Rules::STANDARD, false, &StopCheck::never())?;
/// assert_eq!(verdict.message(), "That comes to 15, not 24.");
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
pub fn check(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    strict: bool,
    stop: &StopCheck,
) -> Result<Verdict> {
    Task::new(cards, target, rules, stop)?.judge(answer, strict)
}

/// What an answer is judged against.
pub struct Task<'a> {
    pub cards: &'a [Number],
    pub target: &'a Number,
    pub rules: Rules,
    stop: &'a StopCheck<'a>,
}

impl<'a> Task<'a> {
    #[inline]
    pub fn new(
        cards: &'a [Number],
        target: &'a Number,
        rules: Rules,
        stop: &'a StopCheck<'a>,
    ) -> Result<Self> {
        Limit::CHECK.admit(cards.len())?;
        match cards.iter().find(|card| card.is_negative() || !card.is_whole()) {
            Some(card) => Err(invalid!(
                "checking takes whole cards of 0 or more, not {card}: in an answer its sign would be an operation"
            )),
            None => Ok(Self { cards, target, rules, stop }),
        }
    }

    /// Whether a number is the target, a card, or how many cards there are.
    pub fn has(&self, number: &Number) -> bool {
        number == self.target
            || &-number == self.target
            || self.cards.contains(number)
            || number.as_whole() == Some(self.cards.len() as i64)
    }

    /// The cards that a formula of these numbers would use.
    pub fn as_cards<'numbers>(&self, numbers: &'numbers [Number]) -> Cow<'numbers, [Number]> {
        if self.rules.wider.joined {
            as_cards(numbers, self.cards, self.rules).into_vec().into()
        } else {
            numbers.into()
        }
    }

    /// Whether a formula of these numbers uses the cards as the rules ask.
    pub fn are_its_cards(&self, numbers: &[Number]) -> bool {
        let (missing, extra) = compare_cards(&self.as_cards(numbers), self.cards, self.rules);
        missing.is_empty() && extra.is_empty()
    }

    /// Under `factorials`, a ! after the last side of an equation is a factorial, unless that side is the target.
    pub fn with_closing_factorial(&self, text: &str, mut formula: Formula) -> Formula {
        if let Some(last) = formula.sides.last_mut().filter(|_| self.rules.wider.factorials)
            && let Some(mark) = text[last.end..].chars().next().filter(|mark| "!！".contains(*mark))
            && Number::from_digits(text[last.clone()].trim_start_matches('-'))
                .is_none_or(|number| number != *self.target && -&number != *self.target)
        {
            last.end += mark.len_utf8();
        }
        formula
    }

    pub fn refusal(&self, fault: Fault) -> Verdict {
        Verdict::without_reading(Finding::Wrong(fault), self.cards, self.rules)
    }

    pub fn refuse_touched(&self, text: &str) -> Verdict {
        self.refusal(Fault::Touched(text.trim().into()))
    }

    /// The verdict on a claim that there is no solution.
    pub fn judge_claim(&self) -> Result<Verdict> {
        let most = Limit::SOLVE.under(self.rules).most();
        Ok(if self.cards.len() > most {
            self.refusal(Fault::ClaimUncheckable(most))
        } else if solvable(self.cards, self.target, self.rules, self.stop)? {
            self.refusal(Fault::Solvable { target: self.target.clone() })
        } else {
            Verdict::without_reading(Finding::RightThatNoneExists, self.cards, self.rules)
        })
    }

    #[inline]
    pub fn judge(&self, answer: &str, strict: bool) -> Result<Verdict> {
        self.stop.tick(answer.len().min(1000))?;
        let answer = &*if answer.len() > 4 * MOST_CHARACTERS {
            answer.into()
        } else {
            reading::with_numerals_read(answer)
        };
        let fewest = if self.rules.use_all { self.cards.len() } else { 2 };
        // Without an equals sign or a word for one, there is no working and nothing more to be strict about.
        let is_plain = answer.bytes().fold(true, |is_plain, byte| is_plain & (byte < b'='));
        match reading::read(answer, self.rules, Some(fewest)) {
            Ok(parsed) if is_plain => Ok(self.judge_formula(parsed)),
            Err(fault) if fault.reason() == Reason::TooLong || matches!(fault, Fault::Empty) => {
                Ok(self.refusal(fault))
            }
            read => self.judge_text(answer, read, strict),
        }
    }

    fn judge_formula(&self, parsed: Parsed) -> Verdict {
        judge(parsed, self.cards, self.target, self.rules)
    }

    /// Judges an answer that is more than a bare formula. `read` is its reading as one formula.
    fn judge_text(&self, answer: &str, read: Result<Parsed, Fault>, strict: bool) -> Result<Verdict> {
        let is_in_game = |number: &Number| self.has(number);
        let as_one = read.map_or_else(|fault| self.refusal(fault), |parsed| self.judge_formula(parsed));
        let is_settled = !strict && as_one.reason() == Reason::Ok;
        if is_settled
            && answer
                .split_once('=')
                .is_some_and(|(_, result)| result.bytes().all(|byte| byte.is_ascii_digit() || byte == b' '))
        {
            return Ok(as_one);
        }
        if let Some(rest) = self.after_its_cards(answer).filter(|_| as_one.reason() == Reason::Syntax) {
            return self.judge(rest, strict);
        }
        let mut formulas = SmallVec::<[Formula; 4]>::new();
        each_formula(answer, &mut |formula| formulas.push(self.with_closing_factorial(answer, formula)));
        if as_one.reason() == Reason::Syntax
            && formulas.is_empty()
            && last_claim(answer, 0..answer.len(), &is_in_game).is_some()
        {
            return self.judge_claim();
        }
        if !formulas.iter().any(Formula::is_equation) {
            return Ok(as_one);
        }
        let judged = if is_settled { &formulas[..1] } else { &formulas[..] };
        if let Some(span) =
            (0..judged.len()).find_map(|place| touched(answer, &formulas, place, Setting::Prose))
        {
            return Ok(self.refuse_touched(&answer[span]));
        }
        if is_settled {
            return Ok(as_one);
        }
        let mut verdict = self.judge_equations(answer, &formulas, as_one, strict);
        let tail = &answer[formulas[formulas.len() - 1].span().end..];
        // Only text that was read whole can be blamed for its cards or its value.
        let repeated = Some(self.target).filter(|_| verdict.reason() != Reason::Cards);
        let is_blamed = !matches!(verdict.reason(), Reason::Ok | Reason::Syntax);
        if let Some(prose) = strict.then(|| prose_after(tail, self.target, &is_in_game)).flatten() {
            verdict.finding = Finding::Wrong(Fault::ProseFollows(prose.into()));
        } else if is_blamed {
            let stray = || {
                reading::stray_number(answer, &formulas, repeated)
                    .map(|rest| self.refusal(Fault::StrayNumber(rest.into())))
            };
            verdict = self.second_reading(answer)?.or_else(stray).unwrap_or(verdict);
        }
        Ok(verdict)
    }

    /// The verdict on an answer that is right if its points separate steps, as in `8-4=4.2+4=6`, or if a
    /// leading `(1)` is the question's number. It passes only where the first reading is far-fetched.
    #[cold]
    fn second_reading(&self, answer: &str) -> Result<Option<Verdict>> {
        let (text, is_clear) = match after_bracketed_number(answer) {
            Some(rest) if after_bracketed_number(rest).is_none() => {
                (rest.into(), !answer.trim_start().starts_with('(') || rest.starts_with(' '))
            }
            None if answer.contains('.') => (answer.replace('.', ";"), false),
            _ => return Ok(None),
        };
        let verdict = Some(self.judge(&text, true)?).filter(|verdict| verdict.reason() == Reason::Ok);
        Ok(verdict.map(|verdict| if is_clear { verdict } else { self.refusal(Fault::TwoReadings) }))
    }

    /// What follows the cards, where a pupil has copied them before a colon.
    fn after_its_cards<'text>(&self, answer: &'text str) -> Option<&'text str> {
        let (copied, rest) = answer.split_once([':', '：'])?;
        (sorted(&read_numbers(copied, self.rules.faces).ok()?) == sorted(self.cards)).then_some(rest)
    }

    fn judge_equations(&self, answer: &str, formulas: &[Formula], as_one: Verdict, strict: bool) -> Verdict {
        let (equations, rules) = (Equation::all_of(answer, formulas), self.rules);
        let is_working = equations.iter().filter(|equation| equation.is_step()).nth(1).is_some();
        let mut verdict = if is_working {
            judge_working(&equations, self, strict)
        } else {
            // Words may lead up to the equation: 我的算法是…
            let lead = &answer[..formulas[0].span().start];
            let has_lead = as_one.reason() == Reason::Syntax
                && lead.contains(char::is_alphabetic)
                && !lead.contains(char::is_numeric)
                && touched(answer, formulas, 0, Setting::Mark).is_none();
            let read =
                has_lead.then(|| reading::read(&answer[formulas[0].span()], rules, None).ok()).flatten();
            let mut verdict = read.map_or(as_one, |parsed| self.judge_formula(parsed));
            let falsehood = || equations.iter().find_map(|equation| equation.falsehood(rules));
            match verdict.reason() {
                // `(2) 3×4=12` is right only if the 2 is a card, and true only if it is the question's number.
                Reason::Ok
                    if strict && after_bracketed_number(answer).is_some() && formulas[0].span().start > 2 =>
                {
                    return self.refusal(Fault::TwoReadings);
                }
                Reason::Ok if strict => verdict.finding = falsehood().map_or(verdict.finding, Finding::Wrong),
                // One step with a wrong result is no sound step.
                Reason::Cards if falsehood().is_some() => {
                    verdict.progress = Progress::Listed {
                        steps: Vec::new(),
                        remaining: on_the_table(self.cards, rules).into_vec(),
                    };
                }
                _ => {}
            }
            verdict
        };
        let reason = verdict.reason();
        if matches!(reason, Reason::Cards | Reason::Value) {
            // In `8×4=32，再减4×2=24` the second step goes on from the first, in words.
            let goes_on = |equation: &&Equation| {
                equation.goes_on_by.is_none() && reading::ends_in_operation(equation.lead)
            };
            let in_words = equations.iter().find(goes_on).map(|equation| {
                Fault::Touched(
                    format!("{}{}", equation.lead, equation.formula())
                        .trim_start_matches(|mark: char| !mark.is_alphabetic())
                        .into(),
                )
            });
            if let Some(fault) =
                in_words.or_else(|| equations.iter().find_map(|equation| equation.unreadable(rules)))
            {
                return self.refusal(fault);
            }
        }
        if (reason == Reason::Cards || reason == Reason::Value && is_working)
            && let Some((first, value, second)) =
                equations.iter().find_map(|equation| equation.run_together(rules, &verdict.missing))
        {
            verdict.finding =
                Finding::Wrong(Fault::RunsOn(reason, Box::new((first.into(), value, second.into()))));
        }
        verdict
    }
}

/// What follows a leading `(1)`.
fn after_bracketed_number(answer: &str) -> Option<&str> {
    let number = answer.trim_start().strip_prefix(['(', '（'])?;
    number
        .trim_start_matches(char::is_numeric)
        .strip_prefix([')', '）'])
        .filter(|rest| rest.trim_start().starts_with(|next: char| next.is_numeric() || "([（".contains(next)))
}

/// The formula at `place` with what changes it, if anything does. `last` is the setting of the last formula.
fn touched(answer: &str, formulas: &[Formula], place: usize, last: Setting) -> Option<Range<usize>> {
    let start = place.checked_sub(1).map_or(0, |before| formulas[before].span().end);
    let (end, setting) =
        formulas.get(place + 1).map_or((answer.len(), last), |next| (next.span().start, Setting::Step));
    touching(answer, &formulas[place], start..end, setting)
}

/// The place in [`solutions`](crate::game24::solutions) of the solution that a right answer is the same as.
pub fn solution_index(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<usize>> {
    let basic = rules.basic_for("solution_index")?;
    Limit::SOLUTIONS.admit(cards.len())?;
    let verdict = check(answer, cards, target, rules, false, stop)?;
    let (Finding::Right, Some((expression, _))) = (&verdict.finding, &verdict.reading) else {
        return Ok(None);
    };
    // Working does not say which of two equal numbers it takes, so its steps may fit another formula too.
    let steps =
        matches!(verdict.progress, Progress::OfWorking { .. }).then(|| verdict.steps_and_remaining().0);
    place_among_solutions(expression, steps.as_deref(), cards, target, basic, stop)
}
