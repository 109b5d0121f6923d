//! Expressions and steps as text.

use std::fmt::{self, Write};

use super::expression::{Expression, Step, Token};
use crate::common::number::Number;
use crate::common::operator::Op;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Ascii,
    /// With × and ÷.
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
                binding: Binding::Atom,
            };
        }
        let binding = if op.is_multiplicative() { Binding::Product } else { Binding::Sum };
        let mut text = if left.binding < binding { self.bracket(&left.text) } else { left.text };
        text.push_str(self.symbol(op));
        text.push_str(&self.after_sign(right, binding));
        Printed { text, binding }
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
                Token::Negate => parts.pop().map(|part| Printed {
                    text: format!("-{}", style.after_sign(part, Binding::Product)),
                    binding: Binding::Atom,
                }),
                Token::Op(op) => {
                    parts.pop().zip(parts.pop()).map(|(right, left)| style.join(left, op, right))
                }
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

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_step(out, &self.left, self.op, &self.right, &self.result)
    }
}

/// Writes `8 / 3 = 8/3`. Operands get brackets only where they could be misread: `8 / (1/3) = 24`.
pub(super) fn write_step(
    out: &mut impl Write,
    left: &Number,
    op: Op,
    right: &Number,
    result: &Number,
) -> fmt::Result {
    let operand = |number: &Number, follows_sign: bool| {
        let unclear = follows_sign && number.is_negative() || op == Op::Div && !number.is_whole();
        if unclear { format!("({number})") } else { number.to_string() }
    };
    write!(out, "{} {} {} = {result}", operand(left, false), op.symbol(), operand(right, true))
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
