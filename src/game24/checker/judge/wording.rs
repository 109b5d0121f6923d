//! Every sentence that the checker says to a player, in English and in Chinese.

use itertools::Itertools;

use super::verdict::{Finding, Progress, Stored, Verdict};
use crate::common::number::Number;
use crate::common::text::{quote, shorten};
use crate::game24::checker::fault::{Fault, MOST_CHARACTERS, MOST_LEVELS, Reason, Syntax};
use crate::game24::expression::Step;
use crate::game24::operation::{MOST_DIGITS, Operation, Undefined};

fn list(numbers: &[Number], separator: &str) -> Option<String> {
    (!numbers.is_empty()).then(|| shorten(&numbers.iter().join(separator)))
}

impl Verdict {
    /// A sentence or two for the player.
    pub fn message(&self) -> String {
        match &self.finding {
            Finding::Right => "Right.".into(),
            Finding::RightThatNoneExists => "Right: there is no solution.".into(),
            Finding::Wrong(fault) => self.in_english(fault),
            Finding::Stored(stored) => stored.english.clone(),
        }
    }

    pub fn chinese(&self) -> String {
        match &self.finding {
            Finding::Right => "答对了！".into(),
            Finding::RightThatNoneExists => "答对了，这道题确实无解。".into(),
            Finding::Wrong(fault) => self.in_chinese(fault),
            Finding::Stored(stored) => {
                stored.chinese.clone().unwrap_or_else(|| self.chinese_of_first_release(stored))
            }
        }
    }

    fn value_text(&self) -> String {
        self.reading.iter().map(|(_, value)| shorten(&value.to_string())).join("")
    }

    fn table_text(&self, separator: &str) -> String {
        list(&self.steps_and_remaining().1, separator).unwrap_or_default()
    }

    /// The extra numbers that were at hand but are used too often, and those that never were.
    fn spent_and_foreign(&self) -> (Vec<Number>, Vec<Number>) {
        let (steps, table) = self.steps_and_remaining();
        let used = steps.iter().flat_map(|step| [&step.left].into_iter().chain(&step.right));
        let at_hand = used.chain(&table).collect_vec();
        let cards = match &self.progress {
            Progress::OfFormula { cards, .. } => cards.iter().collect(),
            _ => at_hand,
        };
        self.extra.iter().cloned().partition(|number| cards.contains(&number))
    }

    fn in_english(&self, fault: &Fault) -> String {
        match fault {
            Fault::TooManyCharacters => format!("The answer is longer than {MOST_CHARACTERS} characters."),
            Fault::TooManyLevels => format!("The answer has more than {MOST_LEVELS} levels of brackets."),
            Fault::Empty => "The answer is empty.".into(),
            Fault::Silent | Fault::NoAnswer => "The reply gives no answer.".into(),
            Fault::NoMark => "The reply has no answer in a tag, in a box or after a label.".into(),
            Fault::Date => "A spreadsheet has turned this answer into a date: format the cells as text, and enter it again.".into(),
            Fault::CutOff => "The reply is cut off while thinking.".into(),
            Fault::VoidClaim => "The reply doubts or withdraws its claim of no solution.".into(),
            Fault::TwoGuesses => "There are several different answers: give one.".into(),
            Fault::TwoReadings => "That can be read two ways: put commas between the steps, and leave out any numbers of questions and steps.".into(),
            Fault::Touched(text) => {
                format!("{} is more than a formula: write it in numbers and signs alone.", quote(text))
            }
            Fault::StrayNumber(text) => {
                format!("The answer stops making sense at {}: that is in no step.", quote(text))
            }
            Fault::Syntax { at, problem: Syntax::CloserExpected(closer) } if at.is_empty() => {
                format!("A bracket is never closed: '{closer}' is missing.")
            }
            Fault::Syntax { at, problem } if at.is_empty() => {
                format!("The answer ends too soon: {}.", problem.english())
            }
            Fault::Syntax { at, problem } => {
                format!("The answer stops making sense at {}: {}.", quote(at), problem.english())
            }
            Fault::ClaimUncheckable(most) => {
                format!(
                    "With more than {most} cards, a claim of no solution cannot be checked: give a formula."
                )
            }
            Fault::ProseFollows(prose) => {
                format!("Nothing may follow the formula, but {} does.", quote(prose))
            }
            Fault::LeadingMinus => "A minus sign must stand between two numbers here.".into(),
            Fault::OutOfOrder(cards) => format!("The cards must stay in the order {}.", list(cards, ", ").unwrap_or_default()),
            Fault::Operator { symbol, rules } => {
                let allowed = Operation::ALL.into_iter().filter(|&op| rules.has(op)).map(Operation::symbol).join(" ");
                format!("{} is not allowed: use only {allowed} and brackets.", quote(symbol))
            }
            Fault::Cards => {
                let missing =
                    list(&self.missing, ", ").map(|cards| format!("The answer leaves out {cards}."));
                let (spent, foreign) = self.spent_and_foreign();
                let verb = if foreign.len() > 1 { "are" } else { "is" };
                let foreign =
                    list(&foreign, ", ").map(|numbers| format!("{numbers} {verb} not among the cards."));
                let spent = list(&spent, ", ").map(|cards| format!("The cards have no {cards} to spare."));
                [missing, foreign, spent].into_iter().flatten().join(" ")
            }
            Fault::NotOnTable => {
                let extra = list(&self.extra, ", ").unwrap_or_default();
                let how = if self.spent_and_foreign().0.is_empty() { "" } else { " to spare" };
                format!("There is no {extra}{how}: the numbers left are {}.", self.table_text(", "))
            }
            Fault::StopsTooSoon => {
                format!("The working stops too soon: {} are still left.", self.table_text(", "))
            }
            Fault::Undefined(undefined) => match undefined {
                Undefined::DivisionByZero => "The answer divides by zero.".into(),
                Undefined::TooManyDigits => format!("A step has more than {MOST_DIGITS} digits."),
                Undefined::NotAllowed(Operation::Factorial) => "Only a whole number of 0 or more has a factorial.".into(),
                Undefined::NotAllowed(Operation::Root) => "A root must come out exactly, as a whole number or a fraction.".into(),
                Undefined::NotAllowed(_) => "A power must come out exactly. A negative base needs a whole exponent, and 0 a positive one.".into(),
            },
            Fault::Fraction(step) => format!("No step may give a fraction, but {}.", shorten(&step.to_string())),
            Fault::Negative(step) => format!("No step may go below zero, but {}.", shorten(&step.to_string())),
            Fault::Value { target } => format!("That comes to {}, not {target}.", self.value_text()),
            Fault::FalseEquation(sides) => {
                let (formula, value, stated) =
                    (shorten(&sides.0), shorten(&sides.1.to_string()), shorten(&sides.2));
                if formula == value {
                    let advice = if stated.contains('.') { " Keep it as a fraction." } else { "" };
                    return format!("{formula} is not equal to {stated}.{advice}");
                }
                format!("{formula} comes to {value}, not {stated}.")
            }
            Fault::Solvable { target } => format!("These cards can make {target}."),
            Fault::RunsOn(sides) => {
                let (first, value, second) =
                    (shorten(&sides.0), shorten(&sides.1.to_string()), shorten(&sides.2));
                format!("Write each step as an equation of its own: {first} = {value}, and then {second}.")
            }
            Fault::InStep(number, fault) => format!("Step {number}: {}", self.in_english(fault)),
        }
    }

    fn in_chinese(&self, fault: &Fault) -> String {
        match fault {
            Fault::TooManyCharacters => format!("答案写得太长了，不能超过{MOST_CHARACTERS}个字。"),
            Fault::TooManyLevels => format!("括号套得太多了，不能超过{MOST_LEVELS}层。"),
            Fault::Empty => "还没有写答案。".into(),
            Fault::Silent | Fault::NoAnswer => "回复里没有给出答案。".into(),
            Fault::NoMark => "回复里没有写在标签、方框里或“答案：”之后的答案。".into(),
            Fault::Date => "这个答案被表格软件改成了日期：请把单元格格式设为“文本”，再重新输入。".into(),
            Fault::CutOff => "回复在思考过程中就中断了。".into(),
            Fault::VoidClaim => "回复说无解，却又没有把握，或者改了口。".into(),
            Fault::TwoGuesses => "写了几个不同的答案，请只留一个。".into(),
            Fault::TwoReadings => "这样写有两种读法，各步之间请用逗号隔开，也不要写题号。".into(),
            Fault::Touched(text) => format!("看不懂“{}”，请只用数和运算符号写算式。", shorten(text)),
            Fault::StrayNumber(text) => format!("从“{}”开始看不懂了，请把每一步都写成算式。", shorten(text)),
            Fault::Syntax { at, problem: Syntax::CloserExpected(closer) } if at.is_empty() => {
                format!("括号没有配对，少了一个右括号“{closer}”。")
            }
            Fault::Syntax { at, problem } if at.is_empty() => {
                format!("算式还没写完，{}。", problem.chinese())
            }
            Fault::Syntax { at, problem } => {
                format!("算式从“{}”开始看不懂了，{}。", shorten(at), problem.chinese())
            }
            Fault::ClaimUncheckable(most) => format!("牌超过{most}张就没法判断是不是无解了，请写出算式。"),
            Fault::ProseFollows(prose) => format!("算式后面不要再写别的，请把“{}”去掉。", shorten(prose)),
            Fault::LeadingMinus => "这里的减号只能写在两个数之间，不能当负号用。".into(),
            Fault::OutOfOrder(cards) => {
                format!("牌的顺序不能变，要按{}的顺序写。", list(cards, "、").unwrap_or_default())
            }
            Fault::Operator { symbol, rules } => {
                let names =
                    Operation::ALL.into_iter().zip(["加", "减", "乘", "除", "乘方", "阶乘", "开平方"]);
                let allowed = names.filter_map(|(op, name)| rules.has(op).then_some(name)).join("、");
                let symbol = if symbol.len() == 1 { as_at_school(symbol) } else { shorten(symbol) };
                format!("不能用“{symbol}”，只能用{allowed}和括号。")
            }
            Fault::Cards => {
                let missing = list(&self.missing, "、").map(|cards| format!("还有{cards}没有用上。"));
                let (spent, foreign) = self.spent_and_foreign();
                let foreign =
                    list(&foreign, "、").map(|numbers| format!("牌里没有{numbers}，只能用牌上的数。"));
                let spent = list(&spent, "、").map(|cards| format!("多用了{cards}，每张牌只能用一次。"));
                [missing, foreign, spent].into_iter().flatten().join("")
            }
            Fault::NotOnTable => {
                let extra = list(&self.extra, "、").unwrap_or_default();
                let how = if self.spent_and_foreign().0.is_empty() { "没有" } else { "多用了" };
                format!("{how}{extra}，这时能用的数只有{}。", self.table_text("、"))
            }
            Fault::StopsTooSoon => format!("还没算完，现在还剩{}，要把它们都用上。", self.table_text("、")),
            Fault::Undefined(undefined) => match undefined {
                Undefined::DivisionByZero => "0不能作除数。".into(),
                Undefined::TooManyDigits => format!("算出的数太大了，不能超过{MOST_DIGITS}位。"),
                Undefined::NotAllowed(Operation::Factorial) => "只有0和正整数才有阶乘。".into(),
                Undefined::NotAllowed(Operation::Root) => "开平方要开得尽，结果得是整数或分数。".into(),
                Undefined::NotAllowed(_) => {
                    "乘方的结果得是整数或分数；底数是负数时指数要是整数，底数是0时指数要大于0。".into()
                }
            },
            Fault::Fraction(step) => format!(
                "每一步都要得整数，可是{}得{}。",
                without_result(step),
                shorten(&step.result.to_string())
            ),
            Fault::Negative(step) => format!(
                "每一步都不能得负数，可是{}得{}。",
                without_result(step),
                shorten(&step.result.to_string())
            ),
            Fault::Value { target } => format!("算出来是{}，不是{target}，再想一想。", self.value_text()),
            Fault::FalseEquation(sides) => {
                let (formula, value, stated) =
                    (as_at_school(&sides.0), shorten(&sides.1.to_string()), shorten(&sides.2));
                if *sides.0 == value {
                    let advice = if stated.contains('.') {
                        "除不尽时请保留分数，不要取近似值。"
                    } else {
                        ""
                    };
                    return format!("{formula}不等于{stated}。{advice}");
                }
                format!("{formula}应该等于{value}，不是{}。", stated.replace('*', "×"))
            }
            Fault::Solvable { target } => format!("这道题是能算出{target}的，再想一想。"),
            Fault::RunsOn(sides) => {
                let (first, value, second) =
                    (as_at_school(&sides.0), shorten(&sides.1.to_string()), as_at_school(&sides.2));
                format!("请分步写，不要连等：先写{first}={value}，再算{second}。")
            }
            Fault::InStep(number, fault) => format!("第{number}步：{}", self.in_chinese(fault)),
        }
    }

    /// The first release stored a verdict's reason and its English, whose last word may be the target.
    fn chinese_of_first_release(&self, Stored { reason, english, .. }: &Stored) -> String {
        let target =
            english.trim_end_matches('.').rsplit(' ').next().and_then(|word| Number::parse(word)?.ok());
        let as_new = |finding| Self { finding, ..self.clone() }.chinese();
        match (reason, target) {
            (Reason::Ok, _) if self.reading.is_some() => as_new(Finding::Right),
            (Reason::Ok, _) => as_new(Finding::RightThatNoneExists),
            (Reason::Cards, _) => self.in_chinese(&Fault::Cards),
            (Reason::DivisionByZero, _) => self.in_chinese(&Fault::Undefined(Undefined::DivisionByZero)),
            (Reason::Value, Some(target)) => self.in_chinese(&Fault::Value { target }),
            (Reason::Solvable, Some(target)) => self.in_chinese(&Fault::Solvable { target }),
            (Reason::Value | Reason::Solvable, None) => "答得不对，再想一想。".into(),
            (Reason::TooLong, _) => "答案写得太长了。".into(),
            (Reason::Syntax | Reason::Empty | Reason::Unfinished, _) => {
                "算式看不懂，请检查一下再写一遍。".into()
            }
            (Reason::Operator, _) => "用了不能用的运算符号。".into(),
            (Reason::Fraction, _) => "每一步都要得整数。".into(),
            (Reason::Negative, _) => "每一步都不能得负数。".into(),
        }
    }
}

/// `formula` with × for `*`, and with ÷ for `/` if it is one division.
fn as_at_school(formula: &str) -> String {
    let is_one_division = formula.matches(['+', '-', '*', '/']).count() == 1;
    shorten(&formula.replace('*', "×").replace('/', if is_one_division { "÷" } else { "/" }))
}

impl Syntax {
    fn english(self) -> String {
        match self {
            Self::SignExpected => "one of + - * / should come there".into(),
            Self::OperandExpected => "a number or a bracket should come there".into(),
            Self::CloserExpected(closer) => format!("a sign or '{closer}' should come there"),
            Self::NeverOpened => "that bracket was never opened".into(),
            Self::FractionNeedsParts => "a fraction needs two parts in braces".into(),
            Self::MaybeMixedNumber => "that could be a mixed number, so write the * or + sign".into(),
            Self::UnclearDivisor => {
                "it is unclear whether that is part of the divisor, so write the * sign".into()
            }
            Self::BareDivide => "people read 除 both ways round, so write 除以 or ÷".into(),
            Self::BracketsNeeded => "that could be read two ways, so add brackets".into(),
        }
    }

    fn chinese(self) -> String {
        match self {
            Self::SignExpected => "这里应该写加、减、乘、除号".into(),
            Self::OperandExpected => "这里应该写一个数或者括号".into(),
            Self::CloserExpected(closer) => format!("这里少了运算符号或者右括号“{closer}”"),
            Self::NeverOpened => "这个右括号找不到对应的左括号".into(),
            Self::FractionNeedsParts => "分数要把分子和分母都写出来".into(),
            Self::MaybeMixedNumber => "这里像是带分数，请写成假分数，或者写上运算符号".into(),
            Self::UnclearDivisor => "分不清除数到哪里为止，请把乘号写出来".into(),
            Self::BareDivide => "“除”和“除以”的意思不一样，容易弄反，请写“除以”或者“÷”".into(),
            Self::BracketsNeeded => "这样写有两种读法，请加上括号".into(),
        }
    }
}

/// The left side of a step, as it is written at school.
fn without_result(step: &Step) -> String {
    let text = shorten(&step.to_string());
    let formula = text.split_once(" = ").map_or(&text[..], |(formula, _)| formula);
    formula.replace(" * ", "×").replace(" / ", "÷").replace("sqrt", "√").replace(' ', "")
}
