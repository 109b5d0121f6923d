//! The 512 formulas that the script tries on one order of the cards.

use std::array::from_fn;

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
    /// Evaluates all 320 different trees, sixteen at a time, and takes the lowest formula number among the
    /// hits. Returning at the first hit would keep the compiler from vectorising the loops.
    #[inline(always)]
    pub fn first_hit<T: Arithmetic>(
        [a, b, c, d]: &[T; 4],
        target: impl Target,
        rejected: Option<Self>,
    ) -> Option<Self> {
        let all = |value: &T| -> [T; 4] { from_fn(|_| value.clone()) };
        let (a, b, c, d) = (all(a), all(b), all(c), all(d));
        let (ab, bc, cd) =
            (apply_one_op_per_lane(&a, &b), apply_one_op_per_lane(&b, &c), apply_one_op_per_lane(&c, &d));
        let (a16, d16): ([T; 16], [T; 16]) = (from_fn(|_| a[0].clone()), from_fn(|_| d[0].clone()));
        let mut hits =
            FirstHits { target, from: rejected.map_or(0, |formula| formula.0 + 1), found: [COUNT; 16] };
        hits.record(
            Shape::Pairs,
            &from_fn(|lane| ab[lane / 4].clone()),
            &from_fn(|lane| cd[lane % 4].clone()),
        );
        hits.record(Shape::LeftLeft, &apply_every_op(&ab, &c), &d16);
        hits.record(Shape::LeftRight, &apply_every_op(&a, &bc), &d16);
        hits.record(Shape::RightLeft, &a16, &apply_every_op(&bc, &d));
        hits.record(Shape::RightRight, &a16, &apply_every_op(&b, &cd));
        hits.found.into_iter().min().filter(|&number| number < COUNT).map(Self)
    }
}

/// Lane `i` of the result is `left[i] op right[i]`, where `op` is operator number `i`.
#[inline(always)]
fn apply_one_op_per_lane<T: Arithmetic>(left: &[T; 4], right: &[T; 4]) -> [T; 4] {
    from_fn(|lane| left[lane].apply(Op::ALL[lane], &right[lane]))
}

/// Every operator on every lane: operator `i` on lane `j` gives lane `4 * i + j`.
#[inline(always)]
fn apply_every_op<T: Arithmetic>(left: &[T; 4], right: &[T; 4]) -> [T; 16] {
    from_fn(|lane| left[lane % 4].apply(Op::ALL[lane / 4], &right[lane % 4]))
}

/// The number of the first formula that parses to each tree, indexed by shape, last operator and lane.
const FORMULA_NUMBERS: [[[u16; 16]; 4]; 5] = {
    let mut numbers = [[[COUNT; 16]; 4]; 5];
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
        numbers[shape as usize][last as usize][4 * outer as usize + inner as usize] = number;
    }
    numbers
};

/// For each lane, the lowest number of a formula that equals the target. Numbers below `from` are ignored.
struct FirstHits<G> {
    target: G,
    from: u16,
    found: [u16; 16],
}

impl<G: Target> FirstHits<G> {
    #[inline(always)]
    fn record<T: Arithmetic>(&mut self, shape: Shape, left: &[T; 16], right: &[T; 16]) {
        let numbers = &FORMULA_NUMBERS[shape as usize];
        for lane in 0..16 {
            let hit = |op: Op| {
                let number = numbers[op as usize][lane];
                if left[lane].apply(op, &right[lane]).is_target(self.target) & (number >= self.from) {
                    number
                } else {
                    COUNT
                }
            };
            self.found[lane] =
                self.found[lane].min(hit(Op::Add).min(hit(Op::Sub)).min(hit(Op::Mul).min(hit(Op::Div))));
        }
    }
}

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
                    || Formula::first_hit(&cards, TwentyFour, None),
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
