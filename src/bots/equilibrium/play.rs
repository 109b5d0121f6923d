//! The plans that a game needs: one for the whole of it, or two within a horizon.

use std::sync::Arc;

use super::buckets::Buckets;
use super::classes::Classes;
use super::hands::HandKinds;
use super::plan::Plan;
use super::tree::{Horizon, Tree};
use crate::common::error::{Result, invalid};
use crate::zhajinhua::table::Betting;
use crate::zhajinhua::{Ranking, Special235};

/// A probability takes 8 bytes while the game is being solved.
const MOST_PROBABILITIES: usize = 120_000_000;
const MOST_DECISIONS: usize = 25_000;
pub(super) const MOST_DECISIONS_IN_A_HORIZON: usize = 120_000;
/// Saved strategies depend on this.
const HORIZON_BUCKETS: usize = 64;

pub(super) enum Play {
    /// Both seats in one plan, by suit classes.
    Whole(Plan),
    /// A plan for each seat, by buckets, in which that seat compares or folds by `round`.
    Bound { round: u64, plans: Box<[Plan; 2]>, buckets: Buckets },
}

pub(super) fn classes_of(ranking: Arc<Ranking>, betting: &Betting) -> Result<Classes> {
    if ranking.rules.special_235 != Special235::Off {
        return Err(invalid!(
            "special_235 leaves the hands without one order, so such a game cannot be solved"
        ));
    }
    if betting.has_bonus() {
        return Err(invalid!(
            "a game with a bonus cannot be solved: its payoffs depend on more than who wins"
        ));
    }
    Ok(Classes::new(ranking))
}

pub(super) fn whole_tree(betting: &Betting, classes: &Classes) -> Option<Tree> {
    Tree::new(betting, None, MOST_DECISIONS).filter(|tree| tree.size(classes.count()) <= MOST_PROBABILITIES)
}

/// For each seat, the tree in which that seat is bound.
pub(super) fn bound_trees(betting: &Betting, round: u64, most: usize) -> Option<[Tree; 2]> {
    let tree = |seat| Tree::new(betting, Some(Horizon { seat, round }), most);
    tree(1).and_then(|second| Some([tree(0)?, second]))
}

/// Plans with no weights yet: for the whole game, or within a horizon.
pub(super) fn blank_play(betting: &Betting, classes: &Classes, horizon: Option<u64>) -> Option<Play> {
    let Some(round) = horizon else {
        return whole_tree(betting, classes).map(|tree| Play::Whole(Plan::new(tree, classes.count())));
    };
    let buckets = Buckets::new(classes, HORIZON_BUCKETS);
    let plans = bound_trees(betting, round, MOST_DECISIONS_IN_A_HORIZON)?
        .map(|tree| Plan::new(tree, buckets.count()));
    Some(Play::Bound { round, plans: Box::new(plans), buckets })
}
