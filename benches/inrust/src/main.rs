//! Reads "target card card ..." lines, and prints for each of inrust's algorithms: its name, its
//! best seconds a hand, and the number of hands that it solved.
//!
//! Arguments: `first` or `all`, and how many times to repeat. With `powers` it times the crate twentyfour.

use std::hint::black_box;
use std::time::Instant;

use inrust::calc24::{Calc24Algo, Rational, calc24_coll, calc24_coll_cffi, calc24_first};
use twentyfour::{Cards, Op, Ops};

type Solver = fn(&Rational, &[Rational], Calc24Algo) -> bool;

fn report<T>(name: &str, games: &[T], repeats: usize, solves: impl Fn(&T) -> bool) {
    let (mut best, mut solved) = (f64::INFINITY, 0);
    for _ in 0..repeats {
        let started = Instant::now();
        solved = games.iter().filter(|game| black_box(solves(game))).count();
        best = best.min(started.elapsed().as_secs_f64());
    }
    println!("{name} {} {solved}", best / games.len() as f64);
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let repeats: usize = arguments[2].parse().expect("a count");
    let read = |line: &str| line.split(' ').map(|number| number.parse().expect("an int")).collect();
    let games: Vec<Vec<i32>> = std::io::stdin().lines().map(|line| read(&line.expect("text"))).collect();
    if arguments[1] == "powers" {
        return report("twentyfour", &games, repeats, |game| {
            let operations = Ops::with_ops(vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow]);
            !Cards::with_ops(game[1..].iter().map(|&card| card as u8).collect(), operations)
                .solve()
                .0
                .is_empty()
        });
    }

    let games: Vec<Vec<Rational>> =
        games.iter().map(|game| game.iter().map(|&number| number.into()).collect()).collect();
    let solvers: &[(&str, Solver)] = match arguments[1].as_str() {
        "first" => &[("", |target, cards, algorithm| !calc24_first(target, cards, algorithm).is_empty())],
        _ => &[
            ("", |target, cards, algorithm| !calc24_coll(target, cards, algorithm).is_empty()),
            ("/C++", |target, cards, algorithm| !calc24_coll_cffi(target, cards, algorithm).is_empty()),
        ],
    };
    let algorithms = [
        ("DynProg", Calc24Algo::DynProg),
        ("SplitSet", Calc24Algo::SplitSet),
        ("Inplace", Calc24Algo::Inplace),
        ("Construct", Calc24Algo::Construct),
    ];
    for (language, solver) in solvers {
        for (name, algorithm) in algorithms {
            report(&format!("{name}{language}"), &games, repeats, |game| {
                solver(&game[0], &game[1..], algorithm)
            });
        }
    }
}
