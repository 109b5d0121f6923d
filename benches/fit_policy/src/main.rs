//! Fits the weights of `src/bots/policy.rs`, and prints `src/bots/policy_fit.rs`. It takes a few minutes:
//!
//! cargo run --release --manifest-path benches/fit_policy/Cargo.toml > policy_fit.rs
//!
//! The policy plays in a league with its earlier selves, simple styles, and rivals that are tuned afresh against
//! each generation. At its decisions every choice is played out with the same cards, and the weights move
//! towards the better choices. A reward for keeping its choices mixed stops it from going round in circles.

mod game;

use std::sync::Arc;

use cardtable::bots::policy::{CHOICES, Choice, HIDDEN, HOPELESS, INPUTS, Output, Weights, evaluate};
use cardtable::common::seed::Draws;
use cardtable::zhajinhua::table::{Betting, BettingOptions, Compare};
use game::{Hand, Player, uniform};

const GENERATIONS: usize = 20;
const BATCHES: usize = 700;
const HANDS_A_BATCH: usize = 800;
const ZEROS: Weights = [[0.0; HIDDEN]; INPUTS + CHOICES];

fn one_of<'a, T>(items: &'a [T], draws: &mut Draws) -> &'a T {
    &items[draws.below(items.len() as u64) as usize]
}

/// The three presets, and then house rules drawn at random.
fn games(draws: &mut Draws) -> Vec<Betting> {
    let house = |_| BettingOptions {
        stakes: one_of(
            &[
                vec![1, 2],
                vec![1, 2, 5, 10],
                vec![1, 2, 3, 4, 5],
                vec![2, 4, 8, 11],
                vec![1],
                vec![5, 10, 20, 50],
            ],
            draws,
        )
        .clone(),
        jumps: draws.below(2) == 0,
        compare: *one_of(&[Compare::Anyone, Compare::Anyone, Compare::LastTwo, Compare::Sideshow], draws),
        compare_from: 1 + draws.below(3),
        compare_cost: 1 + draws.below(3),
        blind_rounds: *one_of(&[0, 0, 0, 1, 2], draws),
        max_rounds: *one_of(&[1, 2, 5, 10, 20], draws),
        pot_limit: *one_of(&[None, None, Some(30), Some(200)], draws),
        all_in: draws.below(3) > 0,
        look_to_compare: draws.below(4) == 0,
        ..BettingOptions::standard()
    };
    let presets = ["standard", "teen_patti", "brag"].map(Betting::named);
    presets.into_iter().chain((0..500).map(house).map(Betting::new)).map(Result::unwrap).collect()
}

/// What a rival gains a hand at a table of the policy, in antes.
fn gain(rival: &Player, policy: &Player, betting: &Betting, seats: usize, hands: usize) -> f32 {
    let gain = |number: usize| {
        // The same cards for every rival.
        let (mut draws, seat) = (Draws::new(number as u64), number % seats);
        let players: Vec<_> = (0..seats).map(|at| if at == seat { rival } else { policy }).collect();
        Hand::new(&vec![1000; seats], betting, &mut draws).play_out(seat as u8, &players, &mut draws) - 1000.0
    };
    (0..hands).map(gain).sum::<f32>() / hands as f32
}

/// Climbs from the best of the known rivals.
fn tune(
    known: &[Player],
    policy: &Player,
    betting: &Betting,
    seats: usize,
    draws: &mut Draws,
) -> (Player, f32) {
    let scored = |rival: Player| (gain(&rival, policy, betting, seats, 12_000), rival);
    let starts = known
        .iter()
        .rev()
        .take(6)
        .cloned()
        .chain((0..6).map(|_| Player::Rival([(); 8].map(|()| uniform(draws)))));
    let mut best = starts.map(scored).max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    for _ in 0..24 {
        let Player::Rival(numbers) = best.1 else { unreachable!() };
        let moved = numbers
            .map(|number| (number + (uniform(draws) - 0.5) * f32::from(draws.below(3) == 0)).clamp(0.0, 1.0));
        best = Some(scored(Player::Rival(moved))).filter(|other| other.0 > best.0).unwrap_or(best);
    }
    // On many more hands, as the best of several scores flatters.
    let gain = gain(&best.1, policy, betting, seats, 120_000);
    (best.1, gain)
}

struct League {
    games: Vec<Betting>,
    selves: Vec<Player>,
    rivals: Vec<Player>,
    styles: Vec<Player>,
}

impl League {
    /// Plays a hand, and adds to `gradient` what the learner's decisions in it teach.
    fn learn(&self, weights: &Arc<Weights>, mixing: f32, gradient: &mut Weights, draws: &mut Draws) {
        let (learner, game) =
            (Player::Network(weights.clone()), *one_of(&[0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 3], draws));
        let betting = if game < 3 { &self.games[game] } else { one_of(&self.games[3..], draws) };
        let seats = *one_of(&[2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 8], draws);
        // Players often start with equal stacks, which are not always deep.
        let is_even = draws.below(3) > 0;
        let mut stack = || *one_of(&[3, 8, 20, 40, 60, 100, 200, 1000, 1000, 1000, 1000, 1000], draws);
        let usual = stack();
        let stacks: Vec<u64> = (0..seats).map(|_| if is_even { usual } else { stack() }).collect();
        let (seat, mut players) = (draws.below(seats as u64) as usize, vec![&learner; seats]);
        let other = (seat + 1 + draws.below(seats as u64 - 1) as usize) % seats;
        match draws.below(20) {
            0..6 => {}
            6..8 => players.iter_mut().for_each(|player| *player = one_of(&self.selves, draws)),
            8..14 => players[other] = one_of(&self.rivals, draws),
            14 => players.fill(one_of(&self.rivals, draws)),
            15..18 => players[other] = one_of(&self.styles, draws),
            _ => players.fill(one_of(&self.styles, draws)),
        }
        players[seat] = &learner;
        let (mut hand, seat) = (Hand::new(&stacks, betting, draws), seat as u8);
        while let Some(turn) = hand.state.turn().filter(|_| hand.state.live() >> seat & 1 == 1) {
            // Whether a decision is studied must not depend on what follows it, which would give cards away.
            if turn == seat && (hand.state.round() > 1 || draws.below(2) == 0) {
                study(&hand, seat, &players, (weights, mixing), gradient, draws);
            }
            // Now and then anyone strays, so that the policy also learns where its own play does not lead.
            let strays = draws.below(50) == 0;
            hand.take_turn(turn, if strays { &Player::Random } else { players[usize::from(turn)] }, draws);
        }
    }
}

/// Plays out every choice of `seat`, and adds to `gradient` the way to the better ones.
fn study(
    hand: &Hand,
    seat: u8,
    players: &[&Player],
    (weights, mixing): (&Weights, f32),
    gradient: &mut Weights,
    draws: &mut Draws,
) {
    let ((inputs, allowed, size), moves) =
        hand.consider(seat, |spot| (spot.inputs(), spot.allowed(), (spot.pot + 4 * spot.stake) as f32));
    let (Output { hidden, behind, chances }, luck) =
        (evaluate(weights, &inputs, allowed), draws.below(u64::MAX));
    let worth: [f32; CHOICES] = std::array::from_fn(|choice| {
        let Some(step) = moves[choice].filter(|_| allowed[choice]) else { return 0.0 };
        let mut after = *hand;
        after.play(seat, step);
        let gain = after.play_out(seat, players, &mut Draws::new(luck)) - hand.state.chips(seat) as f32;
        // Without the last term, the scores of hopeless choices fall for ever and the fit collapses.
        gain / size + mixing * behind[choice] + 0.1 * (behind[choice] - HOPELESS).max(0.0)
    });
    // A choice that has been left out still gets some pull, so that it can come back.
    let pulls: [f32; CHOICES] =
        std::array::from_fn(|choice| if allowed[choice] { chances[choice].max(0.01) } else { 0.0 });
    let mean =
        pulls.iter().zip(worth).map(|(pull, worth)| pull * worth).sum::<f32>() / pulls.iter().sum::<f32>();
    let mut back = [0.0; HIDDEN];
    for choice in 0..CHOICES {
        let advantage = pulls[choice] * (worth[choice] - mean);
        for (unit, back) in back.iter_mut().enumerate().filter(|&(unit, _)| hidden[unit] > 0.0) {
            gradient[INPUTS + choice][unit] += advantage * hidden[unit];
            *back += advantage * weights[INPUTS + choice][unit];
        }
    }
    for (row, input) in gradient.iter_mut().zip(inputs) {
        row.iter_mut().zip(back).for_each(|(slope, back)| *slope += input * back);
    }
}

fn main() {
    let draws = &mut Draws::new(1);
    let mut weights = Arc::new(ZEROS.map(|row| row.map(|_| 0.4 * (uniform(draws) - 0.5))));
    let style = |looks, folds, raises, middling| Player::Style { looks, folds, raises, middling };
    let styles = [Choice::Call, Choice::RaiseLeast, Choice::Compare].into_iter().flat_map(|middling| {
        [(false, 0.0, 1.0), (true, 0.0, 1.0), (true, 0.4, 0.8), (true, 0.7, 0.95)]
            .map(|(looks, folds, raises)| style(looks, folds, raises, middling))
    });
    // Without extra copies of these styles, the policy loses to players who stay blind and call.
    let blind = [Choice::Call, Choice::Call, Choice::Call, Choice::RaiseLeast]
        .map(|middling| style(false, 0.0, 1.0, middling));
    let mut league = League {
        games: games(draws),
        selves: vec![Player::Network(weights.clone())],
        rivals: vec![
            Player::Rival([0.7, 0.0, 0.5, 0.0, 0.8, 1.0, 0.4, 0.0]),
            Player::Rival([0.7, 0.5, 0.2, 1.0, 1.0, 0.0, 0.5, 0.25]),
        ],
        styles: styles.chain(blind).chain([Player::Random]).collect(),
    };
    // Adam's two running means, and a running mean of the weights, which is the result.
    let (mut speed, mut squares, mut mean) = (ZEROS, ZEROS, *weights);
    for generation in 0..GENERATIONS {
        let left = 1.0 - generation as f32 / GENERATIONS as f32;
        let (rate, mixing) = (0.0004 + 0.003 * left * left, 0.012 + 0.06 * left * left);
        for _ in 0..BATCHES {
            let mut gradient = ZEROS;
            (0..HANDS_A_BATCH).for_each(|_| league.learn(&weights, mixing, &mut gradient, draws));
            let weights = Arc::make_mut(&mut weights).as_flattened_mut();
            for (at, slope) in gradient.as_flattened().iter().enumerate() {
                let [speed, square, mean] =
                    [&mut speed, &mut squares, &mut mean].map(|all| &mut all.as_flattened_mut()[at]);
                (*speed, *square) = (0.8 * *speed + 0.2 * slope, 0.99 * *square + 0.01 * slope * slope);
                weights[at] += rate * (*speed / (square.sqrt() + 1e-3) - 0.002 * weights[at]);
                *mean += (weights[at] - *mean) / BATCHES as f32;
            }
        }
        let policy = Player::Network(mean.into());
        for (game, seats) in [(0, 4), [(0, 3), (1, 4), (0, 5), (2, 3), (0, 2)][generation % 5]] {
            let (rival, gain) = tune(&league.rivals, &policy, &league.games[game], seats, draws);
            eprintln!(
                "generation {generation}, game {game}, {seats} seats: the tuned rival gains {gain:+.2}"
            );
            league.rivals.push(rival);
        }
        league.selves.push(policy);
        league.selves.drain(..league.selves.len().saturating_sub(8));
    }
    println!("//! Written by `benches/fit_policy`.\n\n#[rustfmt::skip]");
    println!(
        "#[allow(clippy::approx_constant)]\npub const WEIGHTS: [[f32; {}]; {}] = [",
        mean[0].len(),
        mean.len()
    );
    for row in mean {
        let line =
            |part: &[f32]| part.iter().map(|weight| format!("{weight:.3}")).collect::<Vec<_>>().join(", ");
        println!("    [{}],", row.chunks(11).map(line).collect::<Vec<_>>().join(",\n     "));
    }
    println!("];");
}
