//! The built-in bots.

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::encoding::player_in_turn;
use super::equilibrium::Strategy;
use super::policy;
use super::random_source::RandomSource;
use crate::common::error::Result;
use crate::zhajinhua::table::{Action, Betting, BettingOptions, Name, View};
use crate::zhajinhua::{Ranking, RuleOptions, Rules, Special235};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Random,
    Odds,
}

pub type LongWork<'a> = &'a mut (dyn FnMut() + Send);

pub struct Bot {
    pub style: Style,
    pub random_source: RandomSource,
}

/// The action that a `random` number from 0 up to 1 picks, given the probability of each.
pub fn drawn<'a>(view: &'a View, probabilities: &[f64], mut random: f64) -> &'a Action {
    let is_drawn = |chance: &f64| {
        random -= chance;
        random < 0.0
    };
    let last = || probabilities.iter().rposition(|&chance| chance > 0.0).unwrap_or(0);
    &view.actions[probabilities.iter().position(is_drawn).unwrap_or_else(last)]
}

impl Bot {
    /// `slowly` runs the work of solving a game, if this decision is the first that needs it.
    pub fn choose<'a>(&self, view: &'a View, slowly: impl FnOnce(LongWork)) -> Result<&'a Action> {
        let (player, random) = (player_in_turn(view)?, self.random_source.draw()?);
        Ok(match self.style {
            Style::Random => &view.actions[(random * view.actions.len() as f64) as usize],
            Style::Odds => drawn(
                view,
                &solved_play(view, player, slowly).unwrap_or_else(|| policy::probabilities(view)),
                random,
            ),
        })
    }
}

/// The probabilities of a solved strategy, if two were dealt in and the player can afford all its lines.
fn solved_play(view: &View, player: &Name, slowly: impl FnOnce(LongWork)) -> Option<SmallVec<[f64; 12]>> {
    (view.live.len() == 2 && view.history.iter().all(|event| view.live.contains(&event.player)))
        .then_some(())?;
    let paid: u64 =
        view.history.iter().filter(|event| event.player == *player).map(|event| event.chips).sum();
    let (_, chips) = view.chips.iter().find(|(name, _)| name == player)?;
    let antes = (chips + paid) / view.betting.ante + 1;
    // 2-3-5 against trips is too rare to change the play.
    let rules = Rules::new(RuleOptions { special_235: Special235::Off, ..*view.rules }).ok()?;
    solved(rules, &view.betting, u8::from(view.live[1] == *player), slowly)
        .filter(|strategy| antes as f32 >= strategy.greatest_loss())?
        .probabilities_in_a_like_game(view)
        .ok()
}

/// Solves a seat's game at first use, and keeps the last few for the process.
fn solved(rules: Rules, betting: &Betting, seat: u8, slowly: impl FnOnce(LongWork)) -> Option<Arc<Strategy>> {
    type Game = ((Rules, u8), Arc<Betting>, Option<Arc<Strategy>>);
    const MOST_KEPT: usize = 16;
    static GAMES: Mutex<Vec<Game>> = Mutex::new(Vec::new());
    // Never wait for long: after a fork, the thread that holds the lock may not exist in the child.
    let games = || (0..10_000).find_map(|_| GAMES.try_lock().inspect_err(|_| std::thread::yield_now()).ok());
    let is_this_game = |(other, bets, _): &Game| *other == (rules, seat) && bets.plays_a_hand_like(betting);
    if let Some((.., strategy)) = games()?.iter().find(|game| is_this_game(game)) {
        return strategy.clone();
    }
    // A bonus hardly changes the play, as it is paid whatever is bet.
    let plain =
        Arc::new(Betting::new(BettingOptions { bonus: Default::default(), ..(**betting).clone() }).ok()?);
    let mut strategy = None;
    slowly(&mut || strategy = Strategy::quick(Ranking::shared(rules), plain.clone(), seat).map(Arc::new));
    let mut games = games()?;
    // Another thread may have solved the same game meanwhile.
    games.retain(|game| !is_this_game(game));
    games.insert(0, ((rules, seat), plain, strategy.clone()));
    games.truncate(MOST_KEPT);
    strategy
}
