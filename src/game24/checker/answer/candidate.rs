//! What may be a reply's answer, and how it is written for the judge.

use crate::common::operator::Op;
use crate::common::text::fold;
use crate::game24::checker::fault::Fault;
use crate::game24::checker::formulas::{Equation, Formula, formulas_of, gives_reason, unwrap};
use crate::game24::checker::marks::last_line;
use crate::game24::checker::task::Task;
use crate::game24::checker::tokens::undecorated;

#[derive(Default)]
pub struct Answer {
    /// What the judge is given.
    pub text: String,
    /// The guesses of a mark that holds several. They must be one solution.
    pub guesses: Vec<String>,
    /// Why there is nothing to judge.
    pub fault: Option<Fault>,
}

impl Answer {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn refused(text: &str, fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::of(text.trim()) }
    }

    /// A formula with the word or sign beside it that would change it.
    pub fn touched(text: &str) -> Self {
        Self::refused(text, Fault::Touched(text.trim().into()))
    }

    /// Words, or a number, without the Markdown and LaTeX around them.
    pub fn in_words(text: &str) -> Self {
        Self::of(undecorated(text).trim().trim_start_matches([',', '，']).trim_start())
    }
}

pub struct Candidate {
    pub answer: Answer,
    pub role: Role,
}

/// All but a guess and a claim may only refer to an earlier answer, and then give way to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Guess,
    Claim,
    /// `4×6=24`, or working after "Check". It gives way to an answer whose step it repeats.
    Check,
    /// The bare target. It gives way to any formula.
    Result,
    /// "The closest is 1+1+1+1". It gives way to a claim of no solution.
    NearestMiss,
}

impl Candidate {
    pub fn gives_way_to(&self, earlier: &Self, task: &Task) -> bool {
        let (text, earlier_text) = (&self.answer.text, &earlier.answer.text);
        let equations = |text| Equation::all_of(text, &formulas_of(text), task);
        match self.role {
            Role::Guess | Role::Claim => false,
            Role::NearestMiss => earlier.role == Role::Claim,
            Role::Result => earlier.role != Role::Claim && !formulas_of(earlier_text).is_empty(),
            Role::Check => {
                let (own, checked) = (equations(text), equations(earlier_text));
                // A check has fewer numbers than the formula it repeats. If the answer has several steps, it
                // may have as many.
                let is_part = |own: &Equation, other: &Equation| {
                    let (length, whole) = (own.operands().len(), other.operands().len());
                    own.repeats(other) && (length < whole || length == whole && checked.len() > 1)
                };
                own.first().is_some_and(|first| checked.iter().any(|other| is_part(first, other)))
            }
        }
    }
}

/// These formulas of `text`, without the prose between them, and without Markdown.
pub fn written(text: &str, formulas: &[Formula], task: &Task) -> String {
    let (mut written, mut follows_check) = (String::new(), false);
    for (formula, equation) in formulas.iter().zip(Equation::all_of(text, formulas, task)) {
        let lead = equation.lead;
        if equation.number > 1 {
            let is_plain =
                !lead.trim_matches(' ').is_empty() && lead.chars().all(|mark| " \n,;".contains(fold(mark)));
            written += if is_plain {
                lead
            } else if lead.contains('\n') {
                "\n"
            } else {
                ", "
            };
        }
        if gives_reason(lead) {
            written += if lead.is_ascii() { "Check: " } else { "验算：" };
        } else if follows_check && !equation.is_called_a_check {
            written += "then ";
        }
        follows_check = equation.is_called_a_check;
        written += match formula.goes_on_by {
            Some(Op::Add) => "加",
            Some(Op::Sub) => "减",
            Some(Op::Mul) => "乘",
            Some(Op::Div) => "除以",
            None if equation.is_negated || starts_with_minus(text, formula) => "-",
            None => "",
        };
        let mut end = formula.span().start;
        for side in &formula.sides {
            written += &undecorated(&text[end..side.start]);
            written += unwrap(&text[side.clone()]);
            end = side.end;
        }
        if equation.ends_in_factorial() && !written.ends_with(['!', '！']) {
            written.push('!');
        }
    }
    written
}

/// Whether the dash before a formula with no equals sign is a minus. Below a bullet or a colon it is a bullet.
fn starts_with_minus(text: &str, formula: &Formula) -> bool {
    formula.dash.filter(|_| !formula.is_equation()).is_some_and(|dash| {
        let above = last_line(text[..dash].trim_end()).trim_matches([' ', '*']);
        !above.starts_with("- ") && !above.ends_with([':', '：'])
    })
}
