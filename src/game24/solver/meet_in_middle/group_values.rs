//! The residues of a group of up to four leaves, and the steps that join two groups.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::field::Field;
use crate::common::operator::Op;
use crate::common::simd::widest;
use crate::game24::rules::Operators;
use crate::game24::solver::value::whole_quotient;

pub const LANES: usize = 8;
type Chunk = [u32; LANES];

/// What one step may do with `a` and `b`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Combination {
    Sum,
    AMinusB,
    BMinusA,
    Product,
    AOverB,
    BOverA,
}

pub type Combinations = SmallVec<[Combination; 6]>;

impl Combination {
    pub fn is_multiplicative(self) -> bool {
        matches!(self, Self::Product | Self::AOverB | Self::BOverA)
    }

    fn with_operands_swapped(self) -> Self {
        match self {
            Self::AMinusB => Self::BMinusA,
            Self::BMinusA => Self::AMinusB,
            Self::AOverB => Self::BOverA,
            Self::BOverA => Self::AOverB,
            commuting => commuting,
        }
    }
}

/// The field, and the combinations that the allowed operators give.
pub struct Arithmetic {
    pub field: Field,
    /// With both + and -, signs are dropped: a residue and its negative count as one.
    drops_signs: bool,
    /// The combinations that make a result from two operands.
    pub forward: Combinations,
    /// The combinations that undo a step: from its result `a` and one operand `b`, they give the other
    /// operand.
    pub backward: Combinations,
}

impl Arithmetic {
    pub fn new(field: Field, operators: Operators) -> Self {
        use Combination::{AMinusB, AOverB, BMinusA, BOverA, Product, Sum};
        let drops_signs = operators.has(Op::Add) && operators.has(Op::Sub);
        let allowed = |needs: [(Combination, Op); 6]| {
            let is_allowed = |&(combination, op): &(Combination, Op)| {
                operators.has(op) && !(drops_signs && combination == BMinusA)
            };
            needs.into_iter().filter(is_allowed).map(|(combination, _)| combination).collect()
        };
        let (add, sub, mul, div) = (Op::Add, Op::Sub, Op::Mul, Op::Div);
        Self {
            field,
            drops_signs,
            forward: allowed([
                (Sum, add),
                (AMinusB, sub),
                (BMinusA, sub),
                (Product, mul),
                (AOverB, div),
                (BOverA, div),
            ]),
            backward: allowed([
                (Sum, sub),
                (AMinusB, add),
                (BMinusA, sub),
                (Product, div),
                (AOverB, mul),
                (BOverA, div),
            ]),
        }
    }

    /// The smaller of a residue and its negative if signs are dropped, or else the residue itself.
    #[inline(always)]
    pub fn canonical(&self, residue: u32) -> u32 {
        residue.min(if self.drops_signs { self.field.prime } else { u32::MAX } - residue)
    }

    /// Appends the whole results of every combination of every `a` and `b`. Returns `None` if any result
    /// overflows.
    pub fn join_ints(
        &self,
        combinations: &Combinations,
        a: &[i64],
        b: &[i64],
        results: &mut Vec<i64>,
    ) -> Option<()> {
        let (first, mut overflows) = (results.len(), false);
        results.reserve(a.len() * b.len() * combinations.len());
        let (a, b, is_swapped) = if a.len() > b.len() { (b, a, true) } else { (a, b, false) };
        let mut checked = |(int, overflow): (i64, bool)| {
            overflows |= overflow | (int == i64::MIN);
            int
        };
        for &a in a {
            for &combination in combinations {
                let each = b.iter().copied();
                match if is_swapped { combination.with_operands_swapped() } else { combination } {
                    Combination::Sum => results.extend(each.map(|b| checked(a.overflowing_add(b)))),
                    Combination::AMinusB => results.extend(each.map(|b| checked(a.overflowing_sub(b)))),
                    Combination::BMinusA => results.extend(each.map(|b| checked(b.overflowing_sub(a)))),
                    Combination::Product => results.extend(each.map(|b| checked(a.overflowing_mul(b)))),
                    Combination::AOverB => results.extend(each.filter_map(|b| whole_quotient(a, b))),
                    Combination::BOverA => results.extend(each.filter_map(|b| whole_quotient(b, a))),
                }
            }
        }
        if self.drops_signs {
            results[first..].iter_mut().for_each(|int| *int = int.wrapping_abs());
        }
        (!overflows).then_some(())
    }

    /// Writes the result of every combination of every `a` and `b` to `results`.
    pub fn join<'a>(
        &self,
        combinations: &Combinations,
        a: &'a Group,
        b: &'a Group,
        results: &mut Vec<Chunk>,
    ) -> Joined<'a> {
        // The longer list fills the lanes.
        let is_swapped = a.len > b.len;
        let (short, long) = if is_swapped { (b, a) } else { (a, b) };
        let combinations: Combinations = combinations
            .iter()
            .map(|&combination| if is_swapped { combination.with_operands_swapped() } else { combination })
            .collect();
        let field = self.field;
        let inverses = |group: &'a Group, combination| {
            if combinations.contains(&combination) { group.inverses(field) } else { &group.chunks }
        };
        let (short_inverses, long_inverses) =
            (inverses(short, Combination::BOverA).as_flattened(), inverses(long, Combination::AOverB));
        results.resize(short.len * combinations.len() * long.chunks.len(), [0; LANES]);
        widest(
            #[inline(always)]
            || {
                let mut rows = results.chunks_mut(long.chunks.len().max(1));
                for (&a, &a_inverse) in short.residues().iter().zip(short_inverses) {
                    for (combination, row) in combinations.iter().zip(&mut rows) {
                        macro_rules! fill {
                            ($from:expr, |$b:ident| $result:expr) => {
                                for (results, chunk) in row.iter_mut().zip($from) {
                                    let mut made = *chunk;
                                    for lane in 0..LANES {
                                        let $b = made[lane];
                                        made[lane] = self.canonical($result);
                                    }
                                    *results = made;
                                }
                            };
                        }
                        match combination {
                            Combination::Sum => fill!(&long.chunks, |b| field.add(a, b)),
                            Combination::AMinusB => fill!(&long.chunks, |b| field.sub(a, b)),
                            Combination::BMinusA => fill!(&long.chunks, |b| field.sub(b, a)),
                            Combination::Product => fill!(&long.chunks, |b| field.mul(a, b)),
                            Combination::AOverB => fill!(long_inverses, |b_inverse| field.mul(a, b_inverse)),
                            Combination::BOverA => fill!(&long.chunks, |b| field.mul(a_inverse, b)),
                        }
                    }
                }
            },
        );
        Joined { short, long, combinations, is_swapped }
    }
}

/// Tells where each result of [`Arithmetic::join`] came from.
pub struct Joined<'a> {
    short: &'a Group,
    long: &'a Group,
    combinations: Combinations,
    is_swapped: bool,
}

impl Joined<'_> {
    /// The `a` and `b` of a result, and whether they were multiplied or divided.
    pub fn operands(&self, index: usize) -> (u32, u32, bool) {
        let long = self.long.chunks.as_flattened();
        let (row, from_long) = (index / long.len(), long[index % long.len()]);
        let from_short = self.short.residues()[row / self.combinations.len()];
        let (a, b) = if self.is_swapped { (from_long, from_short) } else { (from_short, from_long) };
        (a, b, self.combinations[row % self.combinations.len()].is_multiplicative())
    }
}

pub struct Group {
    /// Padded with repeats of the first residue.
    pub chunks: Vec<Chunk>,
    len: usize,
    inverses: OnceCell<Vec<Chunk>>,
    /// The exact values, if the rules allow no fractions and no value overflows. Residues cannot show
    /// whether a quotient is whole. Exact values can, and dropping the fractions makes a list several times
    /// shorter.
    pub ints: Option<Vec<i64>>,
}

impl Group {
    pub fn new(residues: &[u32], ints: Option<Vec<i64>>) -> Self {
        let mut chunks =
            vec![[residues.first().copied().unwrap_or(0); LANES]; residues.len().div_ceil(LANES)];
        chunks.as_flattened_mut()[..residues.len()].copy_from_slice(residues);
        Self { chunks, len: residues.len(), inverses: OnceCell::new(), ints }
    }

    pub fn residues(&self) -> &[u32] {
        &self.chunks.as_flattened()[..self.len]
    }

    fn inverses(&self, field: Field) -> &[Chunk] {
        self.inverses.get_or_init(|| {
            widest(
                #[inline(always)]
                || field.inverses(&self.chunks),
            )
        })
    }
}

/// Drops nearly all repeats from `items`, without a branch. A repeat that stays only costs time later.
#[inline(always)]
pub fn drop_most_repeats<T: Copy + PartialEq>(items: &mut Vec<T>, unused: T, hash: impl Fn(T) -> u32) {
    let slots = (4 * items.len()).next_power_of_two().min(1 << 12);
    let (mut last_seen, mut kept) = (SmallVec::<[T; 512]>::from_elem(unused, slots), 0);
    let last_seen = &mut last_seen[..];
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept +=
            usize::from(std::mem::replace(&mut last_seen[hash(item) as usize & (slots - 1)], item) != item);
    }
    items.truncate(kept);
}
