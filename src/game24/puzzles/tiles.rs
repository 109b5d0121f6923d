//! A bag of tiles, and a numbering of its different hands. Seeded puzzles rely on the numbering, so it must
//! never change.

use itertools::Itertools;

use crate::common::error::{Result, invalid};
use crate::common::number::LIMIT;
use crate::common::text::choose;

/// A tile above this is large.
const HIGHEST_SMALL: i64 = 10;

/// Sorted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tiles(Vec<i64>);

impl Tiles {
    /// With up to this many tiles, the number of hands fits 64 bits.
    pub const MOST: usize = 500;

    pub fn new(mut tiles: Vec<i64>) -> Result<Self> {
        if tiles.len() > Self::MOST || tiles.iter().any(|tile| !(0..=LIMIT).contains(tile)) {
            return Err(invalid!(
                "tiles must be up to {} ints from 0 to 10**18"
                    | "tiles 最多 {} 个，每个都是 0 到 10**18 的整数",
                Self::MOST
            ));
        }
        tiles.sort_unstable();
        Ok(Self(tiles))
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::new(choose(
            "tiles",
            name,
            &[("tv_countdown", (1..=10).chain(1..=10).chain([25, 50, 75, 100]).collect())],
        )?)
    }

    pub(super) fn all(&self) -> &[i64] {
        &self.0
    }

    /// The different hands of `size` tiles, of which `large` are large if that is given.
    pub(super) fn hands(&self, size: usize, large: Option<usize>) -> Result<TileHands> {
        let Some(large) = large else {
            return Ok(TileHands(vec![Choices::new(&self.0, size, "tiles")?]));
        };
        let small = size.checked_sub(large).ok_or_else(|| {
            invalid!("large={large} is more than size={size}" | "large={large} 比 size={size} 还大")
        })?;
        let (smalls, larges) = self.0.split_at(self.0.partition_point(|&tile| tile <= HIGHEST_SMALL));
        Ok(TileHands(vec![
            Choices::new(smalls, small, "tiles up to 10")?,
            Choices::new(larges, large, "tiles above 10")?,
        ]))
    }
}

/// A hand takes one choice from each part of the bag: either the whole bag, or the small and the large tiles.
#[derive(Clone)]
pub struct TileHands(Vec<Choices>);

impl TileHands {
    pub fn count(&self) -> u64 {
        self.0.iter().map(Choices::count).product()
    }

    /// Writes the sorted hand with this number.
    pub fn write(&self, mut number: u64, mut hand: &mut [u64]) {
        for part in &self.0 {
            let (own, rest) = hand.split_at_mut(part.size);
            part.write(number % part.count(), own);
            (number, hand) = (number / part.count(), rest);
        }
    }
}

/// The different ways to take `size` tiles. Two equal tiles are not told apart, so a hand that could be
/// drawn in several ways counts once.
#[derive(Clone)]
struct Choices {
    /// For each different tile: how many copies the bag has, and the tile's value.
    values: Vec<(usize, i64)>,
    size: usize,
    /// `ways[i][k]` counts the choices of `k` tiles among `values[i..]`.
    ways: Vec<Vec<u64>>,
}

impl Choices {
    fn new(sorted: &[i64], size: usize, kind: &str) -> Result<Self> {
        if sorted.len() < size {
            return Err(invalid!(
                "a puzzle needs {size} {kind}, but the bag has {}" | "一道题要抽 {size} 张，袋里却只有 {} 张",
                sorted.len()
            ));
        }
        let values = sorted.iter().copied().dedup_with_count().collect_vec();
        let mut ways = vec![vec![0; size + 1]; values.len() + 1];
        ways[values.len()][0] = 1;
        for (place, &(count, _)) in values.iter().enumerate().rev() {
            ways[place] = (0..=size)
                .map(|k| (0..=count.min(k)).map(|taken| ways[place + 1][k - taken]).sum())
                .collect();
        }
        Ok(Self { values, size, ways })
    }

    fn count(&self) -> u64 {
        self.ways[0][self.size]
    }

    fn write(&self, mut number: u64, hand: &mut [u64]) {
        let mut left = self.size;
        for (&(_, value), later) in self.values.iter().zip(&self.ways[1..]) {
            while number >= later[left] {
                number -= later[left];
                hand[self.size - left] = value as u64;
                left -= 1;
            }
        }
    }
}
