//! The 512 formulas that the script tries on one order of the cards.

use super::arithmetic::Arithmetic;
use super::target::Target;
use crate::common::operator::Op;

/// What the script puts between the target and a formula.
pub const RESULT_IS: &str = "点结果 = ";

/// The script's eight bracketings, in its order: `a`..`d` are cards, `e`..`g` operators, and a space is padding.
const BRACKETINGS: [&[u8; MARKS]; 8] = [
    b"(aeb)fcgd  ",
    b"ae(bfc)gd  ",
    b"aebf(cgd)  ",
    b"(aeb)f(cgd)",
    b"((aeb)fc)gd",
    b"(ae(bfc))gd",
    b"ae((bfc)gd)",
    b"ae(bf(cgd))",
];
const MARKS: usize = 11;

/// [`BRACKETINGS`] with each character replaced by its index in `"abcdefg() "`.
const LAYOUTS: [[u8; MARKS]; 8] = {
    let (mut layouts, mut at) = ([[0; MARKS]; 8], 0);
    while at < 8 * MARKS {
        layouts[at / MARKS][at % MARKS] = match BRACKETINGS[at / MARKS][at % MARKS] {
            b'(' => 7,
            b')' => 8,
            b' ' => 9,
            letter => letter - b'a',
        };
        at += 1;
    }
    layouts
};

/// Three operators and a bracketing, numbered in the order in which the script tries them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula(u16);

const COUNT: u16 = Formula::COUNT;

/// The parse tree of a formula. Bracketings 3 to 7 are these five trees, in order: `LeftRight` is
/// `(a+(b+c))+d`. Bracketings 0 to 2 parse to one of the five, depending on operator precedence.
#[derive(Clone, Copy)]
enum Shape {
    Pairs,
    LeftLeft,
    LeftRight,
    RightLeft,
    RightRight,
}

impl Formula {
    pub const COUNT: u16 = 512;
    /// `(a*b)+c*d` and `(a*b)-c*d`.
    pub const OF_TWO_PRODUCTS: [Self; 2] =
        [Self::first_with([Op::Mul, Op::Add, Op::Mul]), Self::first_with([Op::Mul, Op::Sub, Op::Mul])];

    const fn first_with([first, second, third]: [Op; 3]) -> Self {
        Self(8 * (16 * first as u16 + 4 * second as u16 + third as u16))
    }

    pub fn numbered(number: u16) -> Self {
        Self(number % COUNT)
    }

    pub fn number(self) -> u16 {
        self.0
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..COUNT).map(Self)
    }

    const fn operators(self) -> [Op; 3] {
        let digits = self.0 as usize / 8;
        [Op::ALL[digits / 16], Op::ALL[digits / 4 % 4], Op::ALL[digits % 4]]
    }

    const fn shape(self) -> Shape {
        let [first, second, third] = self.operators();
        match self.0 % 8 {
            0 if third.is_multiplicative() && !second.is_multiplicative() => Shape::Pairs,
            1 if third.is_multiplicative() && !first.is_multiplicative() => Shape::RightLeft,
            2 if second.is_multiplicative() && !first.is_multiplicative() => Shape::RightRight,
            0 | 4 => Shape::LeftLeft,
            1 | 5 => Shape::LeftRight,
            2 | 3 => Shape::Pairs,
            6 => Shape::RightLeft,
            _ => Shape::RightRight,
        }
    }

    pub fn value<T: Arithmetic>(self, [a, b, c, d]: &[T; 4]) -> T {
        let [first, second, third] = self.operators();
        match self.shape() {
            Shape::Pairs => a.apply(first, b).apply(second, &c.apply(third, d)),
            Shape::LeftLeft => a.apply(first, b).apply(second, c).apply(third, d),
            Shape::LeftRight => a.apply(first, &b.apply(second, c)).apply(third, d),
            Shape::RightLeft => a.apply(first, &b.apply(second, c).apply(third, d)),
            Shape::RightRight => a.apply(first, &b.apply(second, &c.apply(third, d))),
        }
    }

    /// The formula's tokens from left to right. The cards are passed through, and each operator or bracket
    /// is mapped by `sign`. A formula with only one pair of brackets is padded with `sign(0)`.
    #[inline(always)]
    pub fn marks<T: Copy>(self, [a, b, c, d]: [T; 4], sign: impl Fn(u8) -> T) -> [T; MARKS] {
        let [first, second, third] = self.operators().map(|op| sign(b"+-*/"[op as usize]));
        let marks = [a, b, c, d, first, second, third, sign(b'('), sign(b')'), sign(0)];
        LAYOUTS[usize::from(self.0 % 8)].map(|place| marks[usize::from(place)])
    }

    /// The first formula that equals the target. With `rejected`, the search starts after that formula.
    ///
    /// Evaluates all 320 different trees, and takes the lowest formula number among the hits. Returning at the
    /// first hit would keep the compiler from vectorising the loop.
    #[inline(always)]
    pub fn first_hit<T: Arithmetic + Copy>(
        [a, b, c, d]: [T; 4],
        target: impl Target,
        rejected: Option<Self>,
    ) -> Option<Self> {
        let (ab, bc, cd) = (every_op([a], [b]), every_op([b], [c]), every_op([c], [d]));
        let [ab, bc, cd] = [ab, bc, cd]
            .map(|[[sum], [difference], [product], [quotient]]| [sum, difference, product, quotient]);
        let all = |value| [[value; 4]; 4];
        // The operands of the last step, in the order of `Shape`.
        let lefts = [
            [[ab[0]; 4], [ab[1]; 4], [ab[2]; 4], [ab[3]; 4]],
            every_op(ab, [c; 4]),
            every_op([a; 4], bc),
            all(a),
            all(a),
        ];
        let rights = [[cd; 4], all(d), all(d), every_op(bc, [d; 4]), every_op([b; 4], cd)];
        let (lefts, rights) = (lefts.as_flattened().as_flattened(), rights.as_flattened().as_flattened());
        let (from, mut first) = (rejected.map_or(0, |formula| formula.0 + 1), COUNT);
        for lane in 0..LAST_STEPS {
            let hit = |op: Op| {
                let number = FORMULA_NUMBERS[op as usize][lane];
                let is_hit = lefts[lane].apply(op, &rights[lane]).is_target(target);
                if is_hit & (number >= from) { number } else { COUNT }
            };
            first = first.min(hit(Op::Add).min(hit(Op::Sub)).min(hit(Op::Mul).min(hit(Op::Div))));
        }
        (first < COUNT).then_some(Self(first))
    }
}

/// For each operator, its results lane by lane. A loop over the operators would be compiled to jumps.
#[inline(always)]
fn every_op<T: Arithmetic + Copy, const LANES: usize>(
    left: [T; LANES],
    right: [T; LANES],
) -> [[T; LANES]; 4] {
    let mut results = [left; 4];
    for lane in 0..LANES {
        results[0][lane] = left[lane].apply(Op::Add, &right[lane]);
        results[1][lane] = left[lane].apply(Op::Sub, &right[lane]);
        results[2][lane] = left[lane].apply(Op::Mul, &right[lane]);
        results[3][lane] = left[lane].apply(Op::Div, &right[lane]);
    }
    results
}

/// Each of the five shapes has sixteen pairs of operands for its last step.
const LAST_STEPS: usize = 5 * 16;

/// The number of the first formula that parses to each tree, by its last operator and its pair of operands.
const FORMULA_NUMBERS: [[u16; LAST_STEPS]; 4] = {
    let mut numbers = [[COUNT; LAST_STEPS]; 4];
    let mut number = COUNT;
    while number > 0 {
        number -= 1;
        let (shape, [first, second, third]) = (Formula(number).shape(), Formula(number).operators());
        let (last, outer, inner) = match shape {
            Shape::Pairs => (second, first, third),
            Shape::LeftLeft => (third, second, first),
            Shape::LeftRight => (third, first, second),
            Shape::RightLeft => (first, third, second),
            Shape::RightRight => (first, second, third),
        };
        numbers[last as usize][16 * shape as usize + 4 * outer as usize + inner as usize] = number;
    }
    numbers
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::target::TwentyFour;
    use crate::common::simd::{same_at_every_width, widest};

    #[test]
    fn the_search_in_lanes_finds_what_trying_each_formula_finds() {
        let numbers = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, -3.0, 0.1, 24.0];
        for (a, b, c, d) in itertools::iproduct!(numbers, numbers, numbers, numbers) {
            let cards = [a, b, c, d];
            let found = same_at_every_width(|| {
                widest(
                    #[inline(always)]
                    || Formula::first_hit(cards, TwentyFour, None),
                )
            });
            assert_eq!(
                found,
                Formula::all().find(|formula| formula.value(&cards).is_target(TwentyFour)),
                "{cards:?}"
            );
        }
    }
}
