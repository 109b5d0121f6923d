//! One pass over the tree for one player, with all hands at once.
//!
//! Going down, it carries the chance that the opponent plays this way with each hand. Coming up, it
//! carries the player's value for each hand. Either is one number while its player is blind.
//! Regrets are discounted as Brown and Sandholm (2019) advise, with alpha 1.5 and beta 0. The average
//! weighs an iteration by its fourth power.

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
    /// Update the regrets, in this iteration.
    Learn(u32),
    /// Against the average strategy: the value of the best response, or of that strategy itself.
    BestResponse,
    Value,
}

enum Reach {
    /// The same chance with every hand.
    Even(f32),
    Uneven(Vec<f32>, Odds),
}

impl Reach {
    fn chances(&self) -> &[f32] {
        match self {
            Self::Even(chance) => std::slice::from_ref(chance),
            Self::Uneven(chances, _) => chances,
        }
    }
}

pub struct Walk<'a> {
    pub classes: &'a Classes,
    pub player: u8,
    pub goal: Goal,
}

/// A node, the opponent's reach of it, and the width of the player's values there.
type Visit<'a> = (&'a Node, Arc<Reach>, usize);

/// Rows in proportion to the positive part of `rows`, with columns that add up to 1.
#[inline(always)]
pub fn proportions(rows: &[f32], width: usize) -> Vec<f32> {
    // A floor makes an empty column uniform, and keeps the numbers out of the slow, subnormal range.
    const FLOOR: f32 = 1e-20;
    let (mut shares, mut sums) =
        (rows.iter().map(|number| number.max(FLOOR)).collect_vec(), vec![0.0; width]);
    for row in shares.chunks_exact(width) {
        sums.iter_mut().zip(row).for_each(|(sum, share)| *sum += share);
    }
    sums.iter_mut().for_each(|sum| *sum = 1.0 / *sum);
    for row in shares.chunks_exact_mut(width) {
        row.iter_mut().zip(&sums).for_each(|(share, scale)| *share = without_dust(*share * scale));
    }
    shares
}

#[inline(always)]
fn without_dust(chance: f32) -> f32 {
    if chance < 1e-12 { 0.0 } else { chance }
}

impl Walk<'_> {
    /// The player's value of the game. Threads take whole subtrees, so their number changes nothing.
    pub fn run(&self, root: &Node, workers: &Workers) -> Result<f64> {
        let (start, mut tasks) = (|| (root, Arc::new(Reach::Even(1.0)), 1), Vec::new());
        if let Node::Decision(decision) = root
            && workers.threads != Some(1)
        {
            self.share_out(start(), decision.size / 16, &mut tasks);
        }
        workers.each(tasks.into_iter(), |(decision, visit), stop| {
            let values = self.values(visit, stop)?;
            decision.tallies().values = Some(values);
            Ok(())
        })?;
        Ok(workers.alone(|stop| self.values(start(), stop))?[0].into())
    }

    fn share_out<'a>(&self, visit: Visit<'a>, most: usize, tasks: &mut Vec<(&'a Decision, Visit<'a>)>) {
        match visit.0 {
            Node::Decision(_) if is_unreached(&visit.1) => {}
            Node::Decision(decision) if decision.size <= most.max(16) => tasks.push((decision, visit)),
            Node::Decision(decision) => {
                let visits = self.next_visits(decision, &self.strategy(decision), &visit);
                visits.into_iter().for_each(|next| self.share_out(next, most, tasks));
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
                    Reach::Even(chance) => {
                        range.iter_mut().for_each(|share| *share = without_dust(*share * chance))
                    }
                    Reach::Uneven(chances, _) => range
                        .iter_mut()
                        .zip(chances)
                        .for_each(|(share, chance)| *share = without_dust(*share * chance)),
                }
            }
            if decision.width == 1 {
                reaches.extend(ranges.iter().map(|range| Reach::Even(range[0])));
            } else {
                reaches.extend(
                    self.classes
                        .odds(&ranges)
                        .into_iter()
                        .zip(ranges)
                        .map(|(odds, range)| Reach::Uneven(range, odds)),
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
            // To look is to get each hand as often as it is dealt.
            rows.push(if row.len() > width { vec![dot(&row, &self.classes.weights)] } else { row });
        }
        Ok(widest(
            #[inline(always)]
            || self.combine(decision, &strategy, &rows),
        ))
    }

    /// The values of a decision from those of its moves. Learning also updates the regrets.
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
            Reach::Even(chance) => gains(against_any, own.map(|gain| gain * chance)),
            Reach::Uneven(_, odds) => gains(odds, own),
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
    let kept = without_dust((ratio * ratio) * (ratio * ratio));
    for (totals, (_, reach, _)) in tallies.totals.chunks_exact_mut(decision.width).zip(visits) {
        totals
            .iter_mut()
            .zip(reach.chances())
            .for_each(|(total, chance)| *total = without_dust(*total * kept + chance));
    }
}

fn is_unreached(reach: &Reach) -> bool {
    reach.chances().iter().all(|&chance| chance == 0.0)
}

/// In eight running sums, which the compiler can keep in a vector.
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
