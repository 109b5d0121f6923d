//! Expressions and steps as text.

use std::fmt;

use super::expression::{Expression, Step, Token};
use super::operation::Operation;
use crate::common::number::Number;
use crate::common::operator::Op;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Ascii,
    /// With ×, ÷, √ and raised exponents.
    Pretty,
    Latex,
}

/// A printed part, and what decides whether it needs brackets as an operand.
struct Printed {
    text: String,
    binding: Binding,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    /// As `2^3`, `3!` or `-3`: bracketed only as the operand of a power, a factorial or a root.
    Factor,
    Atom,
}

impl Style {
    fn symbol(self, op: Op) -> &'static str {
        match (self, op) {
            (Self::Latex, Op::Add) => " + ",
            (Self::Latex, Op::Sub) => " - ",
            (Self::Latex, Op::Mul) => r" \times ",
            (Self::Latex, Op::Div) => r" \div ",
            (Self::Pretty, Op::Mul) => "×",
            (Self::Pretty, Op::Div) => "÷",
            (_, Op::Add) => "+",
            (_, Op::Sub) => "-",
            (Self::Ascii, Op::Mul) => "*",
            (Self::Ascii, Op::Div) => "/",
        }
    }

    fn bracket(self, text: &str) -> String {
        if self == Self::Latex { format!(r"\left({text}\right)") } else { ["(", text, ")"].concat() }
    }

    fn card(self, card: &Number) -> String {
        let text = match card.to_string() {
            text if self == Self::Latex && !card.is_whole() => format!("{{{text}}}"),
            text => text,
        };
        if card.is_negative() || !card.is_whole() { self.bracket(&text) } else { text }
    }

    /// Brackets a right operand that binds no tighter than `loosest`, or starts with a minus: `4*(-6)`.
    fn after_sign(self, part: Printed, loosest: Binding) -> String {
        if part.binding <= loosest || part.text.starts_with('-') {
            self.bracket(&part.text)
        } else {
            part.text
        }
    }

    fn join(self, left: Printed, op: Op, right: Printed) -> Printed {
        if self == Self::Latex && op == Op::Div {
            return Printed {
                text: format!(r"\frac{{{}}}{{{}}}", left.text, right.text),
                binding: Binding::Factor,
            };
        }
        let binding = if op.is_multiplicative() { Binding::Product } else { Binding::Sum };
        let mut text = if left.binding < binding { self.bracket(&left.text) } else { left.text };
        text.push_str(self.symbol(op));
        text.push_str(&self.after_sign(right, binding));
        Printed { text, binding }
    }

    fn atom(self, part: Printed) -> String {
        if part.binding == Binding::Atom { part.text } else { self.bracket(&part.text) }
    }

    fn power(self, base: Printed, exponent: Printed) -> Printed {
        let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
        let exponent = match (self, exponent.text.chars().map(raised).collect::<Option<String>>()) {
            (Self::Latex, _) => format!("^{{{}}}", exponent.text),
            (Self::Pretty, Some(raised)) => raised,
            _ => format!("^{}", self.atom(exponent)),
        };
        Printed { text: self.atom(base) + &exponent, binding: Binding::Factor }
    }

    fn root(self, part: Printed) -> Printed {
        match self {
            Self::Ascii => Printed { text: format!("sqrt({})", part.text), binding: Binding::Atom },
            Self::Pretty => Printed { text: format!("√{}", self.atom(part)), binding: Binding::Factor },
            Self::Latex => Printed { text: format!(r"\sqrt{{{}}}", part.text), binding: Binding::Factor },
        }
    }
}

impl Expression {
    /// Infix text with only the brackets that the tree needs.
    pub fn print(&self, style: Style) -> String {
        let (mut parts, mut cards) = (Vec::<Printed>::with_capacity(4), self.cards.iter());
        for token in &self.tokens {
            let part = match *token {
                Token::Card => {
                    cards.next().map(|card| Printed { text: style.card(card), binding: Binding::Atom })
                }
                Token::Digit => parts.pop().zip(cards.next()).map(|(number, digit)| Printed {
                    text: format!("{}{digit}", number.text),
                    binding: Binding::Atom,
                }),
                Token::Negate => parts.pop().map(|part| Printed {
                    text: format!("-{}", style.after_sign(part, Binding::Product)),
                    binding: Binding::Factor,
                }),
                Token::Op(Operation::Basic(op)) => {
                    parts.pop().zip(parts.pop()).map(|(right, left)| style.join(left, op, right))
                }
                Token::Op(Operation::Power) => {
                    parts.pop().zip(parts.pop()).map(|(exponent, base)| style.power(base, exponent))
                }
                Token::Op(Operation::Factorial) => {
                    parts.pop().map(|part| Printed { text: style.atom(part) + "!", binding: Binding::Factor })
                }
                Token::Op(Operation::Root) => parts.pop().map(|part| style.root(part)),
            };
            parts.extend(part);
        }
        parts.pop().map(|whole| whole.text).unwrap_or_default()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.print(Style::Ascii))
    }
}

/// As `8 / 3 = 8/3`. Operands get brackets only where they could be misread: `8 / (1/3) = 24`.
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { left, op, right, result, .. } = self;
        let is_wider = !matches!(op, Operation::Basic(_));
        let operand = |number: &Number, follows_sign: bool| {
            let unclear = (follows_sign || is_wider) && number.is_negative()
                || (*op == Operation::Basic(Op::Div) || is_wider) && !number.is_whole();
            if unclear { format!("({number})") } else { number.to_string() }
        };
        match right {
            Some(right) => write!(out, "{} {} {}", operand(left, false), op.symbol(), operand(right, true))?,
            None if *op == Operation::Root => write!(out, "sqrt({left})")?,
            None => write!(out, "{}!", operand(left, false))?,
        }
        write!(out, " = {result}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expression(shape: &str, cards: &str) -> Expression {
        Expression::from_shape(
            shape,
            cards.split(' ').map(|card| Number::parse(card).unwrap().unwrap()).collect(),
        )
        .unwrap()
    }

    #[test]
    fn brackets_stand_only_where_the_tree_needs_them() {
        for (shape, cards, text) in [
            ("####/-/", "8 3 8 3", "8/(3-8/3)"),
            ("##+#+#*", "1 2 3 4", "(1+2+3)*4"),
            ("###--", "1 2 3", "1-(2-3)"),
            ("##*", "-1 1/2", "(-1)*(1/2)"),
            ("#~#~#*+", "4 6 2", "-4+(-6*2)"),
            ("##*~", "4 6", "-(4*6)"),
        ] {
            assert_eq!(expression(shape, cards).to_string(), text);
        }
    }

    #[test]
    fn steps_read_as_sums() {
        let steps: Vec<_> = expression("####/-/", "8 3 8 3").steps().iter().map(Step::to_string).collect();
        assert_eq!(steps, ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]);
    }
}
