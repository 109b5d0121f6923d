//! Meets in the middle on the [magnitudes](crate::common::prefilter::magnitudes) of small fractions.
//!
//! A table holds the values of three numbers, and the values of up to four are looked up in it. So few
//! numbers keep numerators and denominators exact: in `f32` if they are small and whole, or else in `f64`.

use num_traits::{AsPrimitive, Float};
use smallvec::SmallVec;

use super::confirm::Confirm;
use super::triples::{ROWS, Triple, pairs_and_thirds, triple};
use crate::common::number::Number;
use crate::common::prefilter::four_cards::SHAPES;
use crate::common::prefilter::magnitudes::{LANES, Magnitudes, might_equal};
use crate::common::simd::widest;
use crate::game24::solver::search::VisitResult;
use crate::game24::solver::subsets::{Mask, Subsets};
use crate::game24::solver::value::height;

type Magnitude<F> = (F, F);
type Visit<'a, 'b> = &'a mut (dyn FnMut(Mask, Number) -> VisitResult + 'b);

pub trait Precision: Float + AsPrimitive<f32> + AsPrimitive<i64> {
    /// Whether every card and the target are whole, which spares the steps on their denominators.
    const HAS_WHOLE_LEAVES: bool;
}

impl Precision for f32 {
    const HAS_WHOLE_LEAVES: bool = true;
}

impl Precision for f64 {
    const HAS_WHOLE_LEAVES: bool = false;
}

const SLOT_BITS: u32 = 14;

pub enum FloatFilter {
    Single(Leaves<f32>),
    Double(Leaves<f64>),
}

impl FloatFilter {
    /// `None` unless there are five or six cards, and all numbers are positive and small enough to be exact.
    #[inline]
    pub fn new(sorted: &[Number], target: &Number) -> Option<Self> {
        if !matches!(sorted.len(), 5 | 6) || sorted[0] <= Number::ZERO || *target <= Number::ZERO {
            return None;
        }
        let card = sorted.iter().map(|card| height([card])).fold(0.0, f64::max);
        let height_of_three = card * card * card.max(height([target]));
        // With whole numbers, a numerator or denominator that can match is at most `height_of_three`. A
        // division puts some of four numbers above the line and some below, so neither side multiplies all.
        // Without a division the value is whole, and is rounded only if no three numbers make as much.
        if height_of_three < (1_u64 << f32::MANTISSA_DIGITS) as f64
            && sorted.iter().chain([target]).all(Number::is_whole)
        {
            Leaves::new(sorted, target).map(Self::Single)
        } else if height_of_three * card < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
            Leaves::new(sorted, target).map(Self::Double)
        } else {
            None
        }
    }

    /// Calls `confirm` with each candidate: a part of the hand and its value. No solution is missed.
    pub fn visit(&self, confirm: &mut Confirm) -> VisitResult {
        match self {
            Self::Single(leaves) => leaves.visit(confirm),
            Self::Double(leaves) => leaves.visit(confirm),
        }
    }
}

pub struct Leaves<F> {
    /// The cards, then the target.
    numbers: SmallVec<[Magnitude<F>; 8]>,
}

impl<F: Precision> Leaves<F> {
    #[inline]
    fn new(sorted: &[Number], target: &Number) -> Option<Self> {
        let mut numbers = SmallVec::new();
        for number in sorted.iter().chain([target]) {
            let (top, bottom) = number.parts()?;
            numbers.push((F::from(top)?, F::from(bottom)?));
        }
        Some(Self { numbers })
    }

    fn visit(&self, confirm: &mut Confirm) -> VisitResult {
        let cards = Mask::MAX >> (Mask::BITS as usize + 1 - self.numbers.len());
        let visit = &mut |part: Mask, value: Number| confirm(cards ^ part, &[(part, value)]);
        widest(
            #[inline(always)]
            || self.visit_all(visit),
        )
    }

    #[inline(always)]
    fn visit_all(&self, visit: Visit) -> VisitResult {
        let subsets = Subsets::of(&self.numbers);
        let mut triples = Triples { places: [None; 128], blocks: Vec::with_capacity(35) };
        let mut table = Table {
            taken: [false; 1 << SLOT_BITS],
            slots: [[0; LANES]; ROWS],
            magnitudes: [Magnitudes::all(self.numbers[0]); ROWS],
            quotients: [[0.0; LANES]; ROWS],
            part: 0,
            sum_of_all: [0.0; LANES],
            visit,
        };
        for group in subsets.of_size(3) {
            let others = subsets.canonical(subsets.all ^ group);
            let holds_target = group > subsets.all >> 1;
            let part = if holds_target { subsets.all ^ group } else { group };
            // When two groups have three numbers, either could fill the table. Use only the lower mask.
            let fills_table_for = |other: Mask| group <= other;
            if self.numbers.len() == 6 {
                if fills_table_for(others) {
                    table.fill(&triple(self.first_three(group)), part);
                    table.look_up(&triple(self.first_three(others)))?;
                }
                continue;
            }
            table.fill(triples.get(self, group), part);
            let mut splits = SmallVec::<[(Mask, Mask); 4]>::new();
            subsets.each_split(others, |small, large| {
                if small.is_power_of_two() && fills_table_for(large) {
                    splits.push((small, large));
                }
                VisitResult::Ok(())
            })?;
            for &(single, three) in &splits {
                let single = Magnitudes::all(self.first(single));
                for magnitudes in triples.get(self, three) {
                    table.look_up(&magnitudes.results(&single))?;
                }
            }
            // Four numbers make two pairs: a pair of the first three, and the one left over with the fourth.
            let (pairs, thirds) = pairs_and_thirds(self.first_three(others));
            for other_pairs in &thirds.results(&Magnitudes::all(self.first(1 << others.ilog2()))) {
                table.look_up(&pairs.results(other_pairs))?;
            }
            table.finish()?;
        }
        if self.numbers.len() == 6 {
            self.three_pairs(table.visit)?;
        }
        Ok(())
    }

    /// Checks the trees of six numbers that have no group of three: those whose centre joins three pairs.
    /// Each of the fifteen ways to pair six numbers gets a lane.
    #[inline(always)]
    fn three_pairs(&self, visit: Visit) -> VisitResult {
        let mut places = [Magnitudes::all(self.leaf(5)); 6];
        for place in 0..5 {
            for lane in 0..LANES {
                places[place].set(lane, self.leaf(SHAPES[lane][place]));
            }
        }
        // The target is paired with the card between a shape's two pairs.
        let [a, b, between, c, d, target] = &places;
        let (firsts, mut hits) = (a.results(b), [[0; LANES]; 5]);
        let mut quotients = [[0.0; LANES]; 5];
        for first in 0..5 {
            quotients[first] = rounded_quotients(&firsts[first]);
        }
        for second in &c.results(d) {
            for third in &between.results(target) {
                for rest in &second.results(third) {
                    let rest = rounded_quotients(rest);
                    for first in 0..5 {
                        for lane in 0..LANES {
                            hits[first][lane] |=
                                u32::from(might_equal(rest[lane], quotients[first][lane])).wrapping_neg();
                        }
                    }
                }
            }
        }
        for (at, _) in hits.as_flattened().iter().enumerate().filter(|(_, hit)| **hit != 0) {
            let [a, b, ..] = SHAPES[at % LANES];
            exact(firsts[at / LANES].get(at % LANES))
                .map_or(Ok(()), |magnitude| visit(1 << a | 1 << b, magnitude))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn first(&self, mask: Mask) -> Magnitude<F> {
        self.leaf(mask.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn first_three(&self, mask: Mask) -> [Magnitude<F>; 3] {
        let rest = mask & (mask - 1);
        [self.first(mask), self.first(rest), self.first(rest & (rest - 1))]
    }

    #[inline(always)]
    fn leaf(&self, place: usize) -> Magnitude<F> {
        let (top, bottom) = self.numbers[place];
        (top, if F::HAS_WHOLE_LEAVES { F::one() } else { bottom })
    }
}

/// Quotients are compared as `f32`: equal ones stay equal, and a vector holds twice as many.
#[inline(always)]
fn rounded_quotients<F: Precision>(magnitudes: &Magnitudes<F>) -> [f32; LANES] {
    let (quotients, mut rounded) = (magnitudes.quotients(), [0.0; LANES]);
    for lane in 0..LANES {
        rounded[lane] = quotients[lane].as_();
    }
    rounded
}

/// `None` after a division by zero.
fn exact<F: Precision>((top, bottom): Magnitude<F>) -> Option<Number> {
    let [top, bottom]: [i64; 2] = [top.as_(), bottom.as_()];
    Number::ratio(top.into(), bottom.into())
}

/// The magnitudes of each group of three, worked out on first use.
struct Triples<F> {
    places: [Option<u8>; 128],
    blocks: Vec<Triple<F>>,
}

impl<F: Precision> Triples<F> {
    #[inline(always)]
    fn get(&mut self, leaves: &Leaves<F>, mask: Mask) -> &Triple<F> {
        let place = *self.places[usize::from(mask)].get_or_insert(self.blocks.len() as u8);
        if usize::from(place) == self.blocks.len() {
            self.blocks.push(triple(leaves.first_three(mask)));
        }
        &self.blocks[usize::from(place)]
    }
}

/// A hash table of the magnitudes of one group of three.
struct Table<'a, 'b, F> {
    taken: [bool; 1 << SLOT_BITS],
    slots: [[u32; LANES]; ROWS],
    magnitudes: Triple<F>,
    quotients: [[f32; LANES]; ROWS],
    /// The cards whose value a hit reports: the group itself, or all the other cards if the group holds the
    /// target.
    part: Mask,
    /// The sum of every quotient hashed, kept to detect a 0/0 cheaply: nothing else can make the sum NaN.
    sum_of_all: [f32; LANES],
    visit: Visit<'a, 'b>,
}

impl<F: Precision> Table<'_, '_, F> {
    #[inline(always)]
    fn fill(&mut self, magnitudes: &Triple<F>, part: Mask) {
        self.mark(false);
        (self.magnitudes, self.part) = (*magnitudes, part);
        for row in 0..ROWS {
            (self.quotients[row], self.slots[row]) = self.hash(&magnitudes[row]);
        }
        self.mark(true);
    }

    #[inline(always)]
    fn mark(&mut self, taken: bool) {
        for &slot in self.slots.as_flattened() {
            self.taken[slot as usize % (1 << SLOT_BITS)] = taken;
        }
    }

    /// Reports each magnitude of `rows` that is in the table.
    #[inline(always)]
    fn look_up(&mut self, rows: &[Magnitudes<F>]) -> VisitResult {
        for row in rows {
            let (quotients, slots) = &self.hash(row);
            // Nearly all look-ups miss, so test sixteen with one branch.
            if slots.iter().fold(false, |any, &slot| any | self.taken[slot as usize % (1 << SLOT_BITS)]) {
                for (&slot, &quotient) in slots.iter().zip(quotients) {
                    if self.taken[slot as usize % (1 << SLOT_BITS)]
                        && self
                            .quotients
                            .as_flattened()
                            .iter()
                            .fold(false, |any, &own| any | (own == quotient))
                    {
                        self.report(quotient)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn hash(&mut self, magnitudes: &Magnitudes<F>) -> ([f32; LANES], [u32; LANES]) {
        let (quotients, mut slots) = (rounded_quotients(magnitudes), [0; LANES]);
        for lane in 0..LANES {
            slots[lane] = quotients[lane].to_bits().wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS);
            self.sum_of_all[lane] += quotients[lane];
        }
        (quotients, slots)
    }

    /// Reports every magnitude in the table if a 0/0 was looked up, since 0/0 matches anything. The table
    /// itself holds no 0/0, as three positive numbers cannot make 0/0.
    #[inline(always)]
    fn finish(&mut self) -> VisitResult {
        if std::mem::take(&mut self.sum_of_all).iter().fold(false, |any, sum| any | sum.is_nan()) {
            for at in 0..ROWS * LANES {
                self.report(self.quotients[at / LANES][at % LANES])?;
            }
        }
        Ok(())
    }

    /// Visits each magnitude that has this quotient, once.
    #[inline(never)]
    fn report(&mut self, quotient: f32) -> VisitResult {
        let mut last = None;
        for (at, own) in
            self.quotients.as_flattened_mut().iter_mut().enumerate().filter(|(_, own)| **own == quotient)
        {
            *own = f32::NAN;
            let magnitude = exact(self.magnitudes[at / LANES].get(at % LANES));
            if let Some(magnitude) = magnitude.filter(|magnitude| last.as_ref() != Some(magnitude)) {
                last = Some(magnitude.clone());
                (self.visit)(self.part, magnitude)?;
            }
        }
        Ok(())
    }
}
