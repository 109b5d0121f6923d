//! Every solution that differs from the others by more than rearranging.
//!
//! Two solutions are the same if they are the same rational function of the card values, or are so
//! once factors and divisors worth 1 are dropped. To compare functions, each card value is replaced by
//! a fixed random number modulo a large prime. With 1, 2, 3, 4 standing for a, b, c, d, both
//! `(a+b+c)*d` and `d*(c+(b+a))` give one residue, and `a*b*c*d` another.
//!
//! Equal functions always give equal residues, so nothing is listed twice. Two different functions give
//! equal residues only if the random numbers are a root of their difference. The difference has degree 12
//! at most, so the chance of wrongly merging two solutions is under 2^-57 for each pair.

use itertools::Itertools;

use super::listing::trees;
use super::residue::Residue;
use super::solve::sorted;
use super::tree::{Fraction, Tree, normalise, numerator, variable};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::limits::Limit;
use crate::game24::operation::Operation;
use crate::game24::rules::BasicRules;

/// The simplest solution of each equivalence class, simplest first.
pub fn solutions(
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Vec<Expression>> {
    Limit::SOLUTIONS.admit(cards.len())?;
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, stop)?;
    let simplest = simplest_of_each(&mut trees);
    Ok(in_order(&trees, &simplest).map(|at| trees[at].packed.to_expression(&cards, rules)).collect())
}

/// An index into [`solutions`]: of the solution with exactly these `steps` if there is one, or else of the
/// solution that is equivalent to `answer`.
pub fn place_among_solutions(
    answer: &Expression,
    steps: Option<&[Step]>,
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Option<usize>> {
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, stop)?;
    let simplest = simplest_of_each(&mut trees);
    let listed = in_order(&trees, &simplest).collect_vec();
    let operations = |steps: &[Step]| {
        steps.iter().map(|step| (step.left.clone(), step.op, step.right.clone())).collect_vec()
    };
    let with_steps = steps.map(operations).and_then(|wanted| {
        listed
            .iter()
            .position(|&at| operations(&trees[at].packed.to_expression(&cards, rules).steps()) == wanted)
    });
    let (top, bottom) = function_of(answer, &cards);
    let alike = trees.iter().position(|tree| tree.function.0 * bottom == top * tree.function.1);
    Ok(with_steps.or_else(|| listed.iter().position(|&at| Some(at) == alike.map(|tree| simplest[tree]))))
}

fn function_of(expression: &Expression, sorted: &[Number]) -> Fraction {
    let (zero, mut cards, mut operands) = ((Residue(0), Residue(1)), expression.cards.iter(), Vec::new());
    for token in &expression.tokens {
        let mut pop = || operands.pop().unwrap_or(zero);
        let function = match *token {
            Token::Card => cards.next().map_or(zero, |card| variable(card, sorted)),
            Token::Negate => Op::Sub.on_fractions(zero, pop()),
            Token::Op(Operation::Basic(op)) => {
                let right = pop();
                op.on_fractions(pop(), right)
            }
            Token::Digit | Token::Op(_) => {
                unreachable!("an answer that is right under basic rules has no such token")
            }
        };
        operands.push(function);
    }
    operands.pop().unwrap_or(zero)
}

/// The indices of the trees that are the simplest in their equivalence classes, simplest first.
fn in_order(trees: &[Tree], simplest: &[usize]) -> impl Iterator<Item = usize> + use<> {
    (0..trees.len()).filter(|&at| simplest[at] == at).sorted_unstable_by_key(|&at| trees[at].rank())
}

/// For each tree, the index of the simplest equivalent tree.
fn simplest_of_each(trees: &mut [Tree]) -> Vec<usize> {
    if trees.len() < 2 {
        return vec![0; trees.len()];
    }
    normalise(trees);
    // Union-find: each tree points to a simpler equivalent tree, or to itself.
    let mut parent: Vec<usize> = (0..trees.len()).collect();
    let simplest = |parent: &mut [usize], mut at: usize| {
        while parent[at] != at {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        at
    };
    let mut keys = Vec::with_capacity(trees.len());
    for function in [|tree: &Tree| numerator(tree.function), |tree: &Tree| numerator(tree.without_ones)] {
        keys.clear();
        keys.extend(trees.iter().map(function).zip(0..));
        keys.sort_unstable();
        for (&(_, a), &(_, b)) in keys.iter().tuple_windows().filter(|(a, b)| a.0 == b.0) {
            let (a, b) = (simplest(&mut parent, a), simplest(&mut parent, b));
            if trees[a].rank() < trees[b].rank() { parent[b] = a } else { parent[a] = b }
        }
    }
    for at in 0..trees.len() {
        parent[at] = simplest(&mut parent, at);
    }
    parent
}
