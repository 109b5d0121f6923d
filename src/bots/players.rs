//! The built-in bots.

use std::sync::Mutex;

use foldhash::HashMap;

use super::luck::Luck;
use super::odds_bot;
use crate::common::error::{Result, invalid};
use crate::common::parallel::Workers;
use crate::zhajinhua::table::{Action, Name, View};
use crate::zhajinhua::{AtLeast, Card, Cards, Method, Ranking, Rules, Situation, equity, representative};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Random,
    Odds,
}

pub struct Bot {
    pub style: Style,
    pub luck: Luck,
    /// A cache: each suit class's expected share of the pot against one unknown hand.
    shares: Mutex<HashMap<(Rules, Cards), f64>>,
}

/// The view's player, or an error if the view offers no action.
pub(super) fn player_in_turn(view: &View) -> Result<&Name> {
    view.player
        .as_ref()
        .filter(|_| !view.actions.is_empty())
        .ok_or_else(|| invalid!("this view offers no action: a bot needs table.view(table.turn)"))
}

impl Bot {
    pub fn new(style: Style, luck: Luck) -> Self {
        Self { style, luck, shares: Mutex::default() }
    }

    pub fn choose<'a>(&self, view: &'a View) -> Result<&'a Action> {
        let (player, random) = (player_in_turn(view)?, self.luck.draw()?);
        Ok(match self.style {
            Style::Random => &view.actions[(random * view.actions.len() as f64) as usize],
            Style::Odds => {
                let share = view.hand.map(|hand| self.share(hand, view.rules)).transpose()?;
                odds_bot::choose(view, player, share, random)
            }
        })
    }

    fn share(&self, hand: [Card; 3], rules: Rules) -> Result<f64> {
        let ranking = Ranking::shared(rules);
        let key = (rules, representative(&hand, &ranking));
        // Never wait for the lock: after a fork, the thread that holds it may not exist in the child.
        let mut shares = self.shares.try_lock().ok();
        if let Some(&share) = shares.as_ref().and_then(|shares| shares.get(&key)) {
            return Ok(share);
        }
        let situation = Situation {
            hand: key.1.clone(),
            opponents: 1,
            at_least: vec![AtLeast::Anything],
            known: Vec::new(),
            dead: Cards::new(),
        };
        let workers = Workers { threads: Some(1), keep_going: &|_| true };
        let share = equity(&situation, &ranking, Method { samples: None, seed: Some(0) }, &workers)?.share;
        if let Some(shares) = &mut shares {
            shares.insert(key, share);
        }
        Ok(share)
    }
}
