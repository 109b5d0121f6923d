//! Meets in the middle on the [magnitudes](crate::common::prefilter::magnitudes) of small fractions.
//!
//! No group has more than three numbers, so numerators and denominators stay exact in floats.

use smallvec::SmallVec;

use super::Confirm;
use crate::common::number::Number;
use crate::common::prefilter::four_cards::SHAPES;
use crate::common::prefilter::magnitudes::{LANES, Magnitudes, might_equal, results};
use crate::common::simd::widest;
use crate::game24::solver::search::VisitResult;
use crate::game24::solver::subsets::{Mask, SIZES, Subsets};
use crate::game24::solver::value::height;

type Magnitude = (f64, f64);
/// Every magnitude that three numbers make: 75 of them, padded with repeats to fill the lanes.
type Block = [Magnitudes<f64>; 5];
type Visit<'a, 'b> = &'a mut (dyn FnMut(Mask, Number) -> VisitResult + 'b);

const SLOT_BITS: u32 = 14;

pub struct FloatFilter {
    /// The cards, then the target.
    numbers: SmallVec<[Magnitude; 8]>,
}

impl FloatFilter {
    /// `None` unless there are five or six cards, and all numbers are positive and small enough to be exact.
    #[inline]
    pub fn new(sorted: &[Number], target: &Number) -> Option<Self> {
        if !matches!(sorted.len(), 5 | 6) || sorted[0] <= Number::ZERO || *target <= Number::ZERO {
            return None;
        }
        let card = sorted.iter().map(|card| height([card])).fold(0.0, f64::max);
        let magnitude = |number: &Number| number.parts().map(|(top, bottom)| (top as f64, bottom as f64));
        let is_exact = card.powi(3) * card.max(height([target])) < 2_f64.powi(f64::MANTISSA_DIGITS as i32);
        sorted
            .iter()
            .chain([target])
            .map(magnitude)
            .collect::<Option<_>>()
            .filter(|_| is_exact)
            .map(|numbers| Self { numbers })
    }

    /// Calls `confirm` with each candidate: a part of the hand and its value. No solution is missed.
    pub fn visit(&self, confirm: &mut Confirm) -> VisitResult {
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
            slots: [[0; LANES]; 5],
            magnitudes: [Magnitudes::all((0.0, 1.0)); 5],
            quotients: [[0.0; LANES]; 5],
            part: 0,
            sum_of_all: [0.0; LANES],
            visit,
        };
        for group in subsets.of_size(3) {
            let others = subsets.canonical(subsets.all ^ group);
            // When two groups have three numbers, either could fill the table. Use only the lower mask.
            let is_wanted = |other: Mask| SIZES[usize::from(other)] < 3 || group <= other;
            let holds_target = group > subsets.all >> 1;
            let part = if holds_target { subsets.all ^ group } else { group };
            if self.numbers.len() == 6 {
                if is_wanted(others) {
                    let (left, right) = self.last_steps(others);
                    table.fill(triples.get(self, group), part);
                    table.look_up(&left, &right)?;
                    table.finish()?;
                }
                continue;
            }
            let mut splits = SmallVec::<[(Mask, Mask); 8]>::new();
            subsets.each_split(others, |small, large| {
                splits.extend(is_wanted(large).then_some((small, large)));
                VisitResult::Ok(())
            })?;
            table.fill(triples.get(self, group), part);
            for &(small, large) in &splits {
                if small.is_power_of_two() {
                    let single = Magnitudes::all(self.first(small));
                    for magnitudes in triples.get(self, large) {
                        table.look_up(magnitudes, &single)?;
                    }
                    continue;
                }
                let (lefts, rights) = (self.pair(small), self.pair(large));
                for first in [0, 25 - LANES] {
                    let (mut left, mut right) = (Magnitudes::all(lefts[0]), Magnitudes::all(rights[0]));
                    for lane in 0..LANES {
                        left.set(lane, lefts[(first + lane) / 5]);
                        right.set(lane, rights[(first + lane) % 5]);
                    }
                    table.look_up(&left, &right)?;
                }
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
        let mut places = [Magnitudes::all(self.numbers[5]); 6];
        for place in 0..5 {
            for lane in 0..LANES {
                places[place].set(lane, self.numbers[SHAPES[lane][place]]);
            }
        }
        // The target is paired with the card between a shape's two pairs.
        let [a, b, between, c, d, target] = &places;
        let (firsts, mut hits) = (a.results(b), [[0; LANES]; 5]);
        // Compare as `f32`: equal quotients stay equal, and a vector holds twice as many.
        let mut quotients = [[0.0; LANES]; 5];
        for first in 0..5 {
            quotients[first] = rounded(firsts[first].quotients());
        }
        for second in &c.results(d) {
            for third in &between.results(target) {
                for rest in &second.results(third) {
                    let rest = rounded(rest.quotients());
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
    fn first(&self, mask: Mask) -> Magnitude {
        self.numbers[mask.trailing_zeros() as usize]
    }

    #[inline(always)]
    fn pair(&self, mask: Mask) -> [Magnitude; 5] {
        results(self.first(mask), self.first(mask & (mask - 1)))
    }

    /// The two operands of each of the fifteen last steps over three numbers: a value of one pair, and the
    /// third number.
    #[inline(always)]
    fn last_steps(&self, mask: Mask) -> (Magnitudes<f64>, Magnitudes<f64>) {
        let two = mask & (mask - 1);
        let (a, b, c) = (self.first(mask), self.first(two), self.first(two & (two - 1)));
        let (pairs, singles) = ([results(a, b), results(a, c), results(b, c)], [c, b, a]);
        let (mut left, mut right) = (Magnitudes::all(pairs[0][0]), Magnitudes::all(c));
        for lane in 0..15 {
            left.set(lane, pairs[lane / 5][lane % 5]);
            right.set(lane, singles[lane / 5]);
        }
        (left, right)
    }
}

#[inline(always)]
fn rounded(quotients: [f64; LANES]) -> [f32; LANES] {
    let mut rounded = [0.0; LANES];
    for lane in 0..LANES {
        rounded[lane] = quotients[lane] as f32;
    }
    rounded
}

/// `None` after a division by zero.
fn exact((top, bottom): Magnitude) -> Option<Number> {
    Number::ratio((top as i64).into(), (bottom as i64).into())
}

/// The magnitudes of each group of three, worked out on first use.
struct Triples {
    places: [Option<u8>; 128],
    blocks: Vec<Block>,
}

impl Triples {
    #[inline(always)]
    fn get(&mut self, filter: &FloatFilter, mask: Mask) -> &Block {
        let place = *self.places[usize::from(mask)].get_or_insert(self.blocks.len() as u8);
        if usize::from(place) == self.blocks.len() {
            let (left, right) = filter.last_steps(mask);
            self.blocks.push(left.results(&right));
        }
        &self.blocks[usize::from(place)]
    }
}

/// A hash table of the magnitudes of one group of three.
struct Table<'a, 'b> {
    taken: [bool; 1 << SLOT_BITS],
    slots: [[u32; LANES]; 5],
    magnitudes: Block,
    quotients: [[f64; LANES]; 5],
    /// The cards whose value a hit reports: the group itself, or all the other cards if the group holds the
    /// target.
    part: Mask,
    /// The sum of every quotient hashed, kept to detect a 0/0 cheaply: nothing else can make the sum NaN.
    sum_of_all: [f32; LANES],
    visit: Visit<'a, 'b>,
}

impl Table<'_, '_> {
    #[inline(always)]
    fn fill(&mut self, magnitudes: &Block, part: Mask) {
        self.mark(false);
        (self.magnitudes, self.part) = (*magnitudes, part);
        for step in 0..5 {
            (self.quotients[step], self.slots[step]) = self.hash(&magnitudes[step]);
        }
        self.mark(true);
    }

    #[inline(always)]
    fn mark(&mut self, taken: bool) {
        for &slot in self.slots.as_flattened() {
            self.taken[slot as usize % (1 << SLOT_BITS)] = taken;
        }
    }

    /// Looks up every result of one step on `left` and `right`, lane by lane.
    #[inline(always)]
    fn look_up(&mut self, left: &Magnitudes<f64>, right: &Magnitudes<f64>) -> VisitResult {
        let [sums, distances, products, over, under] = left.results(right);
        let hashed = [
            self.hash(&sums),
            self.hash(&distances),
            self.hash(&products),
            self.hash(&over),
            self.hash(&under),
        ];
        for (quotients, slots) in &hashed {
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
    fn hash(&mut self, magnitudes: &Magnitudes<f64>) -> ([f64; LANES], [u32; LANES]) {
        let (quotients, mut slots) = (magnitudes.quotients(), [0; LANES]);
        let rounded = rounded(quotients);
        for lane in 0..LANES {
            slots[lane] = rounded[lane].to_bits().wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS);
            self.sum_of_all[lane] += rounded[lane];
        }
        (quotients, slots)
    }

    /// Reports every magnitude in the table if a 0/0 was looked up, since 0/0 matches anything. The table
    /// itself holds no 0/0, as three positive numbers cannot make 0/0.
    #[inline(always)]
    fn finish(&mut self) -> VisitResult {
        if std::mem::take(&mut self.sum_of_all).iter().fold(false, |any, sum| any | sum.is_nan()) {
            for at in 0..5 * LANES {
                self.report(self.quotients[at / LANES][at % LANES])?;
            }
        }
        Ok(())
    }

    /// Visits each magnitude that has this quotient, once.
    #[inline(never)]
    fn report(&mut self, quotient: f64) -> VisitResult {
        let mut last = None;
        for (at, own) in
            self.quotients.as_flattened_mut().iter_mut().enumerate().filter(|(_, own)| **own == quotient)
        {
            *own = f64::NAN;
            let magnitude = exact(self.magnitudes[at / LANES].get(at % LANES));
            if let Some(magnitude) = magnitude.filter(|magnitude| last.as_ref() != Some(magnitude)) {
                last = Some(magnitude.clone());
                (self.visit)(self.part, magnitude)?;
            }
        }
        Ok(())
    }
}
