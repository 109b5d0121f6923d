//! One pass over the tree for one player, with all hands at once.
//!
//! Going down, the walk carries the opponent's reach: for each hand, the chance that the opponent plays
//! this way. Coming up, it returns the player's value for each hand. A blind opponent's reach is a single
//! number, and so is a blind player's value.
//!
//! Regrets are discounted as Brown and Sandholm (2019) advise, with alpha 1.5 and beta 0. In the average
//! strategy, iteration t has the weight t^4.

use std::sync::Arc;

use itertools::{Itertools, izip};

use super::classes::{Classes, Odds, RANGES_A_SWEEP};
use super::tree::{Decision, Node};
use crate::common::error::Result;
use crate::common::parallel::{StopCheck, Stopped, Workers};
use crate::common::simd::widest;
use crate::zhajinhua::table::Move;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Update the regrets and the average strategy. Holds the number of the iteration.
    Learn(u32),
    /// Find the value of the best response to the opponent's average strategy.
    BestResponse,
    /// Find the value when both players follow the average strategy.
    Value,
}

enum Reach {
    /// The same chance with every hand.
    Uniform(f32),
    ByClass(Vec<f32>, Odds),
}

impl Reach {
    fn chances(&self) -> &[f32] {
        match self {
            Self::Uniform(chance) => std::slice::from_ref(chance),
            Self::ByClass(chances, _) => chances,
        }
    }
}

pub struct Walk<'a> {
    pub classes: &'a Classes,
    pub player: u8,
    pub goal: Goal,
}

/// A node, the opponent's reach there, and the number of the player's values there: 1 while the player is
/// blind.
type Visit<'a> = (&'a Node, Arc<Reach>, usize);

/// Regret matching: drops the negative entries of `rows`, and scales each column to add up to 1.
#[inline(always)]
pub fn proportions(rows: &[f32], width: usize) -> Vec<f32> {
    // The floor makes a column with no positive entry uniform, and avoids subnormal floats, which are slow.
    const FLOOR: f32 = 1e-20;
    let (mut shares, mut sums) =
        (rows.iter().map(|number| number.max(FLOOR)).collect_vec(), vec![0.0; width]);
    for row in shares.chunks_exact(width) {
        sums.iter_mut().zip(row).for_each(|(sum, share)| *sum += share);
    }
    sums.iter_mut().for_each(|sum| *sum = 1.0 / *sum);
    for row in shares.chunks_exact_mut(width) {
        row.iter_mut().zip(&sums).for_each(|(share, scale)| *share = flush_to_zero(*share * scale));
    }
    shares
}

#[inline(always)]
fn flush_to_zero(chance: f32) -> f32 {
    if chance < 1e-12 { 0.0 } else { chance }
}

impl Walk<'_> {
    /// The player's value of the game. Threads take whole subtrees, so the result is the same for any
    /// number of threads.
    pub fn run(&self, root: &Node, workers: &Workers) -> Result<f64> {
        let (start, mut tasks) = (|| (root, Arc::new(Reach::Uniform(1.0)), 1), Vec::new());
        if let Node::Decision(decision) = root
            && workers.threads != Some(1)
        {
            self.split_into_tasks(start(), decision.size / 16, &mut tasks);
        }
        workers.each(tasks.into_iter(), |(decision, visit), stop| {
            let values = self.values(visit, stop)?;
            decision.tallies().values = Some(values);
            Ok(())
        })?;
        Ok(workers.alone(|stop| self.values(start(), stop))?[0].into())
    }

    fn split_into_tasks<'a>(
        &self,
        visit: Visit<'a>,
        most: usize,
        tasks: &mut Vec<(&'a Decision, Visit<'a>)>,
    ) {
        let (node, ref reach, _) = visit;
        match node {
            Node::Decision(_) if is_unreached(reach) => {}
            Node::Decision(decision) if decision.size <= most.max(16) => tasks.push((decision, visit)),
            Node::Decision(decision) => {
                let visits = self.next_visits(decision, &self.strategy(decision), &visit);
                visits.into_iter().for_each(|next| self.split_into_tasks(next, most, tasks));
            }
            Node::End(_) => {}
        }
    }

    #[inline(always)]
    fn strategy(&self, decision: &Decision) -> Vec<f32> {
        let mut tallies = decision.tallies();
        if !matches!(self.goal, Goal::Learn(_)) {
            return proportions(&tallies.totals, decision.width);
        }
        tallies.regrets.resize(decision.moves.len() * decision.width, 0.0);
        proportions(&tallies.regrets, decision.width)
    }

    #[inline(always)]
    fn next_visits<'a>(
        &self,
        decision: &'a Decision,
        strategy: &[f32],
        (_, reach, width): &Visit,
    ) -> Vec<Visit<'a>> {
        if decision.player == self.player {
            let width = |step| if step == Move::Look { self.classes.count() } else { *width };
            return decision.moves.iter().map(|(step, next)| (next, reach.clone(), width(*step))).collect();
        }
        let mut reaches = Vec::with_capacity(decision.moves.len());
        for rows in strategy.chunks(RANGES_A_SWEEP * decision.width) {
            let mut ranges = rows.chunks_exact(decision.width).map(<[f32]>::to_vec).collect_vec();
            for range in &mut ranges {
                match &**reach {
                    Reach::Uniform(chance) => {
                        range.iter_mut().for_each(|share| *share = flush_to_zero(*share * chance))
                    }
                    Reach::ByClass(chances, _) => range
                        .iter_mut()
                        .zip(chances)
                        .for_each(|(share, chance)| *share = flush_to_zero(*share * chance)),
                }
            }
            if decision.width == 1 {
                reaches.extend(ranges.iter().map(|range| Reach::Uniform(range[0])));
            } else {
                reaches.extend(
                    self.classes
                        .odds(&ranges)
                        .into_iter()
                        .zip(ranges)
                        .map(|(odds, range)| Reach::ByClass(range, odds)),
                );
            }
        }
        decision.moves.iter().zip(reaches).map(|((_, next), reach)| (next, Arc::new(reach), *width)).collect()
    }

    fn values(&self, visit: Visit, stop: &StopCheck) -> Result<Vec<f32>, Stopped> {
        let (node, ref reach, width) = visit;
        let decision = match node {
            _ if is_unreached(reach) => return Ok(vec![0.0; width]),
            Node::End(gains) => {
                return Ok(widest(
                    #[inline(always)]
                    || self.payoff(*gains, reach, width),
                ));
            }
            Node::Decision(decision) => decision,
        };
        if let Some(values) = decision.tallies().values.take() {
            return Ok(values);
        }
        stop.tick(64)?;
        let (strategy, visits) = widest(
            #[inline(always)]
            || {
                let strategy = self.strategy(decision);
                let visits = self.next_visits(decision, &strategy, &visit);
                if let Goal::Learn(iteration) = self.goal
                    && decision.player != self.player
                {
                    add_to_average(decision, &visits, iteration);
                }
                (strategy, visits)
            },
        );
        let mut rows = Vec::with_capacity(visits.len());
        for next in visits {
            let row = self.values(next, stop)?;
            // A look gives a value for each class. The blind player gets their mean, weighted by how often
            // each is dealt.
            rows.push(if row.len() > width { vec![dot(&row, &self.classes.weights)] } else { row });
        }
        Ok(widest(
            #[inline(always)]
            || self.combine(decision, &strategy, &rows),
        ))
    }

    /// Computes a decision's values from the values of its moves. Under [`Goal::Learn`] it also updates the
    /// regrets.
    #[inline(always)]
    fn combine(&self, decision: &Decision, strategy: &[f32], rows: &[Vec<f32>]) -> Vec<f32> {
        let width = rows[0].len();
        let is_best = decision.player == self.player && self.goal == Goal::BestResponse;
        let mut values = vec![if is_best { f32::MIN } else { 0.0 }; width];
        for (row, shares) in rows.iter().zip(strategy.chunks_exact(decision.width)) {
            if decision.player != self.player {
                values.iter_mut().zip(row).for_each(|(value, gain)| *value += gain);
            } else if is_best {
                values.iter_mut().zip(row).for_each(|(value, gain)| *value = value.max(*gain));
            } else {
                izip!(&mut values, row, shares).for_each(|(value, gain, share)| *value += gain * share);
            }
        }
        if let Goal::Learn(iteration) = self.goal
            && decision.player == self.player
        {
            let age = iteration as f32 * (iteration as f32).sqrt();
            let kept = age / (age + 1.0);
            for (regrets, row) in decision.tallies().regrets.chunks_exact_mut(width).zip(rows) {
                for (regret, gain, value) in izip!(regrets, row, &values) {
                    let sum = *regret + (gain - value);
                    *regret = if sum > 0.0 { sum * kept } else { (sum * 0.5).min(-1e-20) };
                }
            }
        }
        values
    }

    #[inline(always)]
    fn payoff(&self, [win, tie, lose]: [f32; 3], reach: &Reach, width: usize) -> Vec<f32> {
        let Classes { against_any, weights, .. } = self.classes;
        let own = if self.player == 0 { [win, tie, lose] } else { [-lose, -tie, -win] };
        let mut values = match reach {
            Reach::Uniform(chance) => gains(against_any, own.map(|gain| gain * chance)),
            Reach::ByClass(_, odds) => gains(odds, own),
        };
        if width == 1 {
            values = vec![dot(&values, weights)];
        }
        values
    }
}

#[inline(always)]
fn gains([below, up_to, all]: &Odds, [win, tie, lose]: [f32; 3]) -> Vec<f32> {
    let mut gains = all.clone();
    for (gain, below, up_to) in izip!(&mut gains, below, up_to) {
        *gain = (win - tie) * below + (tie - lose) * up_to + lose * *gain;
    }
    gains
}

#[inline(always)]
fn add_to_average(decision: &Decision, visits: &[Visit], iteration: u32) {
    let mut tallies = decision.tallies();
    let ratio = std::mem::replace(&mut tallies.iteration, iteration) as f32 / iteration as f32;
    let kept = flush_to_zero((ratio * ratio) * (ratio * ratio));
    for (totals, (_, reach, _)) in tallies.totals.chunks_exact_mut(decision.width).zip(visits) {
        totals
            .iter_mut()
            .zip(reach.chances())
            .for_each(|(total, chance)| *total = flush_to_zero(*total * kept + chance));
    }
}

fn is_unreached(reach: &Reach) -> bool {
    reach.chances().iter().all(|&chance| chance == 0.0)
}

/// The dot product, in eight running sums so that the compiler can vectorise it.
#[inline(always)]
fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((firsts, first_rest), (seconds, second_rest), mut sums) =
        (first.as_chunks::<8>(), second.as_chunks::<8>(), [0.0; 8]);
    for (first, second) in firsts.iter().zip(seconds) {
        for lane in 0..8 {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.into_iter().chain(first_rest.iter().zip(second_rest).map(|(a, b)| a * b)).sum()
}
