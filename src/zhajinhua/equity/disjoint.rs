//! Counts the ways to take one hand from each of up to three families with no card taken twice.
//!
//! A family is the hands whose scores lie in one range. Write A(X) for the number of hands in family A
//! that hold all the cards X. The count for two families is the sum over all X of (-1)^|X| A(X) B(X).
//!
//! Take A = {abc} and B = {abd, def}. There are 2 pairs of hands. Take away 1 for the pair that shares
//! a and 1 for the pair that shares b, and add 1 back for the pair that shares both: 1 is left, which is
//! abc with def. This is exact because a pair that shares k cards is counted (1 - 1)^k times, which is
//! once if k is 0 and otherwise never.
//!
//! With three families, each shared card is either in two given hands, which weighs -1, or in all
//! three, which weighs 2. Three hands of three cards can share no more than four cards in all.

use crate::common::simd::widest;
use crate::zhajinhua::card::{Card, CardSet};
use crate::zhajinhua::ranking::{Ranking, Scores};

/// The number of cards, rounded up to fill whole SIMD vectors.
const PADDED_CARDS: usize = 64;

/// The hands that can be made from a set of cards, and whose scores lie in one range.
pub struct HandSet {
    total: i32,
    with_card: [i32; PADDED_CARDS],
    with_pair: [[i32; PADDED_CARDS]; Card::COUNT],
    /// `thirds[x][y]` has bit `z` set if the cards `x`, `y` and `z` are a hand of the family.
    thirds: [[u64; PADDED_CARDS]; Card::COUNT],
}

fn places(cards: CardSet) -> impl Iterator<Item = usize> {
    cards.iter().map(|card| card.0.into())
}

fn above(cards: CardSet, place: usize) -> CardSet {
    CardSet(cards.0 & !1 << place)
}

impl HandSet {
    pub fn new(ranking: &Ranking, cards: CardSet, scores: Scores) -> Box<Self> {
        let mut family = Box::new(Self {
            total: 0,
            with_card: [0; PADDED_CARDS],
            with_pair: [[0; PADDED_CARDS]; Card::COUNT],
            thirds: [[0; PADDED_CARDS]; Card::COUNT],
        });
        widest(
            #[inline(always)]
            || {
                for x in places(cards) {
                    for y in places(above(cards, x)) {
                        let row = ranking.row(Card(x as u8), Card(y as u8));
                        let thirds = cards.0
                            & (0..PADDED_CARDS)
                                .fold(0, |bits, z| bits | u64::from(scores.contains(row[z])) << z);
                        (family.thirds[x][y], family.thirds[y][x]) = (thirds, thirds);
                        (family.with_pair[x][y], family.with_pair[y][x]) =
                            (thirds.count_ones() as i32, thirds.count_ones() as i32);
                    }
                    family.with_card[x] = family.with_pair[x].iter().sum::<i32>() / 2;
                }
            },
        );
        family.total = family.with_card.iter().sum::<i32>() / 3;
        family
    }

    /// How many of the family's hands there are in all, with card `x`, with card `y`, and with both.
    #[inline(always)]
    fn holding(&self, x: usize, y: usize) -> [i32; 4] {
        [self.total, self.with_card[x], self.with_card[y], self.with_pair[x][y]]
    }

    /// Like [`Self::holding`], but counts only the hands that also hold card `z`.
    #[inline(always)]
    fn holding_also(&self, x: usize, y: usize, z: usize) -> [i32; 4] {
        [self.with_card[z], self.with_pair[x][z], self.with_pair[y][z], (self.thirds[x][y] >> z & 1) as i32]
    }
}

pub fn count(families: &[&HandSet], cards: CardSet) -> u64 {
    if families.iter().any(|family| family.total == 0) {
        return 0;
    }
    let count = match *families {
        [] => 1,
        [only] => only.total.into(),
        [a, b] => widest(
            #[inline(always)]
            || of_two(a, b, cards),
        ),
        [a, b, c] => widest(
            #[inline(always)]
            || sharing_up_to_three(a, b, c, cards) + sharing_four(a, b, c, cards),
        ),
        _ => unreachable!("more than three opponents are sampled"),
    };
    count as u64
}

#[inline(always)]
fn of_two(a: &HandSet, b: &HandSet, cards: CardSet) -> i64 {
    let (mut ones, mut twos, mut threes) = (0, 0, 0);
    for x in places(cards) {
        ones += i64::from(a.with_card[x] * b.with_card[x]);
        twos += i64::from((0..PADDED_CARDS).map(|y| a.with_pair[x][y] * b.with_pair[x][y]).sum::<i32>());
        threes += common_pairs(&a.thirds[x], &b.thirds[x]);
    }
    i64::from(a.total) * i64::from(b.total) - ones + twos / 2 - threes / 6
}

/// The weighted sum over the four ways to share one card: all three hands hold it (weight 2), or two of
/// them do (weight -1). In `$term`, each of `$a`, `$b` and `$c` is 1 if that hand holds the card, and 0 if
/// not.
macro_rules! share {
    (|$a:ident, $b:ident, $c:ident| $term:expr) => {{
        macro_rules! term {
            ($in_a:literal, $in_b:literal, $in_c:literal) => {{
                let ($a, $b, $c): (usize, usize, usize) = ($in_a, $in_b, $in_c);
                $term
            }};
        }
        2 * term!(1, 1, 1) - term!(1, 1, 0) - term!(1, 0, 1) - term!(0, 1, 1)
    }};
}

/// The weighted sum over the ways to share two cards, given each family's `holding`.
#[inline(always)]
fn share_two(a: [i32; 4], b: [i32; 4], c: [i32; 4]) -> i32 {
    share!(|ax, bx, cx| share_second([a[ax], a[ax + 2]], [b[bx], b[bx + 2]], [c[cx], c[cx + 2]]))
}

#[inline(always)]
fn share_second(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i32 {
    share!(|in_a, in_b, in_c| a[in_a] * b[in_b] * c[in_c])
}

#[inline(always)]
fn sharing_up_to_three(a: &HandSet, b: &HandSet, c: &HandSet, cards: CardSet) -> i64 {
    let mut sum = i64::from(a.total) * i64::from(b.total) * i64::from(c.total);
    for x in places(cards) {
        let [one_a, one_b, one_c] =
            [a, b, c].map(|family| [i64::from(family.total), family.with_card[x].into()]);
        sum += share!(|in_a, in_b, in_c| one_a[in_a] * one_b[in_b] * one_c[in_c]);
        for y in places(above(cards, x)) {
            let (two_a, two_b, two_c) = (a.holding(x, y), b.holding(x, y), c.holding(x, y));
            sum += i64::from(share_two(two_a, two_b, two_c));
            // Each term is a product that includes a 0 or 1, or is of three `with_pair` counts, so `i32` is
            // enough.
            for block in (y / 16..PADDED_CARDS / 16).map(|block| 16 * block) {
                let mut threes = 0;
                for z in block..block + 16 {
                    let (a, b, c) = (
                        [two_a, a.holding_also(x, y, z)],
                        [two_b, b.holding_also(x, y, z)],
                        [two_c, c.holding_also(x, y, z)],
                    );
                    let term = share!(|in_a, in_b, in_c| share_two(a[in_a], b[in_b], c[in_c]));
                    threes += if z > y { term } else { 0 };
                }
                sum += i64::from(threes);
            }
        }
    }
    sum
}

/// The terms in which four cards are shared. That happens in two ways: the hands wxy, wxz and wyz, which
/// all hold w; or the hands wxy, wxz and yz?, of which two hold both w and x.
#[inline(always)]
fn sharing_four(a: &HandSet, b: &HandSet, c: &HandSet, cards: CardSet) -> i64 {
    let (mut card_in_all, mut twice_pair_in_two) = (0, 0);
    for x in places(cards) {
        for y in places(cards) {
            let (in_a, in_b) = (a.thirds[x][y], b.thirds[x][y]);
            card_in_all += (0..PADDED_CARDS)
                .map(|z| (in_a >> z & 1) * u64::from((in_b & c.thirds[x][z]).count_ones()))
                .sum::<u64>() as i64;
            for (first, second, third) in [(a, b, c), (a, c, b), (b, c, a)] {
                twice_pair_in_two +=
                    i64::from(third.with_pair[x][y]) * common_pairs(&first.thirds[x], &second.thirds[y]);
            }
        }
    }
    twice_pair_in_two / 2 - 2 * card_in_all
}

/// The number of pairs of cards (y, z) for which both `a[y]` and `b[y]` have bit `z` set.
#[inline(always)]
fn common_pairs(a: &[u64; PADDED_CARDS], b: &[u64; PADDED_CARDS]) -> i64 {
    (0..PADDED_CARDS).map(|z| u64::from((a[z] & b[z]).count_ones())).sum::<u64>() as i64
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::common::simd::same_at_every_width;
    use crate::zhajinhua::{RuleOptions, Rules, all_hands};

    #[test]
    fn counts_what_listing_counts() {
        let (ranking, cards) = (Ranking::shared(Rules::STANDARD), CardSet(0x0009_1002_1301_8413));
        let ranges = [(1, 150), (100, 400), (200, 742)].map(|(start, end)| Scores { start, end });
        let families = ranges.map(|scores| HandSet::new(&ranking, cards, scores));
        let hands = ranges.map(|scores| {
            let members = all_hands(cards).filter(|&hand| scores.contains(ranking.score(hand).unwrap()));
            members.map(|hand| hand.iter().map(|card| 1_u64 << card.0).sum::<u64>()).collect_vec()
        });
        for size in 1..=3 {
            let tuples = hands[..size].iter().multi_cartesian_product();
            let listed = tuples.filter(|tuple| {
                tuple.iter().fold(0, |all, &&hand| all | hand).count_ones() as usize == 3 * size
            });
            let counted = same_at_every_width(|| {
                count(&families[..size].iter().map(|family| &**family).collect_vec(), cards)
            });
            assert!(counted > 0 && counted == listed.count() as u64);
        }
    }

    #[test]
    fn the_largest_families_overflow_nothing() {
        let rules = Rules::new(RuleOptions { jokers: 2, ..RuleOptions::STANDARD }).unwrap();
        let all = HandSet::new(&Ranking::shared(rules), rules.deck(), Scores { start: 1, end: i16::MAX });
        assert_eq!(count(&[&all, &all, &all], rules.deck()), 24_804 * 20_825 * 17_296);
    }
}
