//! What can be wrong with an answer, as data. `wording` has the sentences.

use crate::common::number::Number;
use crate::game24::expression::Step;
use crate::game24::operation::Undefined;
use crate::game24::rules::Rules;

pub const MOST_CHARACTERS: usize = 1000;
pub const MOST_LEVELS: usize = 100;

/// The kinds of fault, in the order in which they are looked for, and last `Ok`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    Empty,
    Unfinished,
    TooLong,
    Syntax,
    Operator,
    Cards,
    DivisionByZero,
    Fraction,
    Negative,
    Value,
    Solvable,
    Ok,
}

impl Reason {
    pub const ALL: [Self; 12] = [
        Self::Empty,
        Self::Unfinished,
        Self::TooLong,
        Self::Syntax,
        Self::Operator,
        Self::Cards,
        Self::DivisionByZero,
        Self::Fraction,
        Self::Negative,
        Self::Value,
        Self::Solvable,
        Self::Ok,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Unfinished => "unfinished",
            Self::TooLong => "too_long",
            Self::Syntax => "syntax",
            Self::Operator => "operator",
            Self::Cards => "cards",
            Self::DivisionByZero => "division_by_zero",
            Self::Fraction => "fraction",
            Self::Negative => "negative",
            Self::Value => "value",
            Self::Solvable => "solvable",
            Self::Ok => "ok",
        }
    }
}

#[derive(Debug, Clone)]
pub enum Fault {
    TooManyCharacters,
    TooManyLevels,
    Empty,
    /// A reply with no answer, and no digit outside its thinking.
    Silent,
    /// A reply that ends inside its thinking.
    CutOff,
    /// A reply with digits, in which no answer is found.
    NoAnswer,
    /// The same, where only a marked answer counts.
    NoMark,
    /// A marked claim of no solution that the text around it doubts or withdraws.
    VoidClaim,
    /// What a spreadsheet has made of an answer such as `8/3`.
    Date,
    /// A mark that holds different answers.
    TwoGuesses,
    /// A number or a point that may number or end a step, or be part of a formula.
    TwoReadings,
    /// A formula with the word or sign beside it that would change it.
    Touched(Box<str>),
    /// The text from a number that is in no step.
    StrayNumber(Box<str>),
    /// `at` is the text from where reading stopped, and is empty at the end of the answer.
    Syntax {
        at: Box<str>,
        problem: Syntax,
    },
    Operator {
        symbol: Box<str>,
        rules: Rules,
    },
    /// A leading minus under `ordered`, or in an exponent.
    LeadingMinus,
    /// The verdict lists the cards that are missing and the numbers that are extra.
    Cards,
    /// Holds the cards in their right order.
    OutOfOrder(Box<[Number]>),
    Undefined(Undefined),
    Fraction(Box<Step>),
    Negative(Box<Step>),
    /// The verdict has the value that the answer comes to.
    Value {
        target: Number,
    },
    /// A false claim that there is no solution.
    Solvable {
        target: Number,
    },
    /// A claim that there is no solution, for more cards than the number that the solver takes.
    ClaimUncheckable(usize),
    /// Under strict marking, the text after the formula.
    ProseFollows(Box<str>),
    /// One side of an equation as it was typed, its value, and the other side.
    FalseEquation(Box<(String, Number, String)>),
    /// Two steps run together, as in `1+2+3=6*4`: the first side, its value, and the second side.
    RunsOn(Box<(String, Number, String)>),
    /// Numbers that a step uses and the table lacks. The verdict lists both.
    NotOnTable,
    /// The working stops with several numbers on the table. The verdict lists them.
    StopsTooSoon,
    /// The number of a step, counted from 1, and its fault.
    InStep(usize, Box<Fault>),
}

/// Why a formula cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    SignExpected,
    OperandExpected,
    /// Holds the bracket that would close.
    CloserExpected(char),
    NeverOpened,
    FractionNeedsParts,
    /// As in `4\frac{3}{2}`.
    MaybeMixedNumber,
    /// As in `8/2(1+2)`.
    UnclearDivisor,
    /// As in `2除8`.
    BareDivide,
    /// As in `3!!` or `√4!`.
    BracketsNeeded,
}

impl Fault {
    pub fn reason(&self) -> Reason {
        match self {
            Self::TooManyCharacters | Self::TooManyLevels | Self::Undefined(Undefined::TooManyDigits) => {
                Reason::TooLong
            }
            Self::Empty | Self::Silent => Reason::Empty,
            Self::CutOff => Reason::Unfinished,
            Self::Syntax { .. } | Self::ClaimUncheckable(_) | Self::ProseFollows(_) => Reason::Syntax,
            Self::NoAnswer
            | Self::NoMark
            | Self::VoidClaim
            | Self::Date
            | Self::TwoGuesses
            | Self::TwoReadings
            | Self::Touched(_)
            | Self::StrayNumber(_) => Reason::Syntax,
            Self::Operator { .. } | Self::LeadingMinus | Self::Undefined(Undefined::NotAllowed(_)) => {
                Reason::Operator
            }
            Self::Cards | Self::OutOfOrder(_) | Self::NotOnTable | Self::StopsTooSoon => Reason::Cards,
            Self::Undefined(Undefined::DivisionByZero) => Reason::DivisionByZero,
            Self::Fraction(_) => Reason::Fraction,
            Self::Negative(_) => Reason::Negative,
            Self::Value { .. } | Self::FalseEquation(_) | Self::RunsOn(_) => Reason::Value,
            Self::InStep(_, fault) => fault.reason(),
            Self::Solvable { .. } => Reason::Solvable,
        }
    }
}
