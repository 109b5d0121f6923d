//! A policy for any table: a small network from what a player knows to the chance of each kind of move.
//!
//! `benches/fit_policy` fits its weights. It sees the hand's percentile, the price, and how each opponent has bet
//! since looking, and never the particular rules, so it plays under all of them.

use smallvec::SmallVec;

use super::policy_fit::WEIGHTS;
use crate::zhajinhua::Ranking;
use crate::zhajinhua::table::{Betting, Compare, EventKind, Kind, Name, View};

pub const INPUTS: usize = 26;
pub const HIDDEN: usize = 32;

/// The kinds of move. Accepting a sideshow and going all in count as `Compare`, and refusing one as `Call`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Fold,
    Look,
    Call,
    RaiseLeast,
    RaiseMost,
    Compare,
}

pub const CHOICES: usize = 6;

/// A row for each input, and then for each choice.
pub type Weights = [[f32; HIDDEN]; INPUTS + CHOICES];

/// How a player has bet in this hand.
#[derive(Clone, Copy, Default)]
pub struct BettingHistory {
    pub is_seen: bool,
    /// The bets and the raises since looking, the raises before it, and the comparisons won.
    pub bets: u8,
    pub raises: u8,
    pub blind_raises: u8,
    pub wins: u8,
}

impl BettingHistory {
    pub fn note(&mut self, kind: EventKind) {
        let count = |counter: &mut u8, counts: bool| *counter = counter.saturating_add(counts.into());
        count(
            &mut self.bets,
            self.is_seen
                && matches!(
                    kind,
                    EventKind::Call | EventKind::Raise | EventKind::Compare | EventKind::Refuse
                ),
        );
        count(if self.is_seen { &mut self.raises } else { &mut self.blind_raises }, kind == EventKind::Raise);
        self.is_seen |= kind == EventKind::Look;
    }

    /// How strong a hand this suggests. The policy compares with the opponent for whom it is lowest.
    pub fn menace(&self) -> u16 {
        u16::from(self.bets) + u16::from(self.raises) + u16::from(self.wins)
    }
}

/// What the player in turn knows.
pub struct Spot<'a> {
    /// `None` while blind.
    pub percentile: Option<f32>,
    pub own: BettingHistory,
    /// The live opponents.
    pub others: &'a [BettingHistory],
    pub round: u64,
    pub stake: u64,
    pub pot: u64,
    pub chips: u64,
    pub is_asked: bool,
    /// By [`Choice`].
    pub is_offered: [bool; CHOICES],
    pub betting: &'a Betting,
}

impl Spot<'_> {
    pub fn inputs(&self) -> [f32; INPUTS] {
        let Self { own, others, betting, .. } = self;
        let (flag, soft) = (|flag: bool| f32::from(u8::from(flag)), |count: f32| 2.0 * count / (count + 3.0));
        let sum =
            |part: fn(&BettingHistory) -> u16| others.iter().map(|other| f32::from(part(other))).sum::<f32>();
        let most = |part: fn(&BettingHistory) -> u16| f32::from(others.iter().map(part).max().unwrap_or(0));
        let (count, seen) = (others.len() as f32, sum(|other| other.is_seen.into()));
        let (stake, pot, percentile) = (self.stake as f32, self.pot as f32, self.percentile.unwrap_or(0.5));
        let price = stake * (1.0 + flag(own.is_seen));
        let to_pot_limit = betting.pot_limit.map_or(f32::MAX, |limit| {
            ((limit * betting.ante) as f32 - pot) / (price + stake * (count + seen))
        });
        let rounds_left =
            ((betting.max_rounds - self.round.min(betting.max_rounds)) as f32).min(to_pot_limit.max(0.0));
        [
            1.0,
            flag(own.is_seen),
            4.0 * (percentile - 0.5),
            // How rare a better hand is, which tells the best hands apart.
            -0.5 * (2.0 * (1.0 - percentile)).max(1e-4).ln(),
            1.0 / count,
            soft(count - 1.0),
            soft(count - seen),
            soft(sum(BettingHistory::menace)),
            soft(most(|other| other.bets.into())),
            0.2 * most(|other| other.bets.min(15).into()),
            soft(2.0 * most(|other| other.raises.into())),
            soft(others.iter().map(BettingHistory::menace).min().unwrap_or(0).into()),
            soft(sum(|other| other.blind_raises.into())),
            soft(most(|other| other.wins.into())),
            soft(own.bets.into()),
            soft(2.0 * f32::from(own.raises)),
            0.7 * (pot / price).min(100.0).ln() - 1.0,
            1.0 - betting.stake(0) as f32 / stake,
            1.0 - stake / betting.stake(betting.stakes.len() as u8 - 1) as f32,
            2.0 / (1.0 + rounds_left),
            1.0 / self.round as f32,
            flag(self.is_offered[Choice::Compare as usize]),
            soft(betting.compare_cost as f32) * 2.0 - 1.6,
            flag(betting.compare != Compare::Anyone),
            flag(self.is_asked) - flag(!self.is_offered[Choice::Call as usize]),
            (3.0 * price / self.chips.max(1) as f32).min(3.0) * if betting.all_in { 0.5 } else { 1.0 },
        ]
    }

    /// The choices that are weighed. Folding is left out where it is plainly worse than a free move, or with
    /// one of the very best hands.
    pub fn allowed(&self) -> [bool; CHOICES] {
        let mut allowed = self.is_offered;
        let can_go_on = allowed[1..].contains(&true);
        let is_best = self.percentile.is_some_and(|percentile| percentile > 0.999);
        let is_free = self.is_asked || self.chips == 0 || allowed[Choice::Look as usize];
        allowed[Choice::Fold as usize] = !(can_go_on && (is_free || is_best));
        allowed
    }
}

pub struct Output {
    pub hidden: [f32; HIDDEN],
    /// How far each choice scores below the best one.
    pub behind: [f32; CHOICES],
    pub chances: [f32; CHOICES],
}

/// A choice that is this far behind would have under a thousandth of the best one's chance, and is left out.
pub const HOPELESS: f32 = 7.0;

#[inline]
pub fn evaluate(weights: &Weights, inputs: &[f32; INPUTS], allowed: [bool; CHOICES]) -> Output {
    let mut hidden = [0.0_f32; HIDDEN];
    for (input, row) in inputs.iter().zip(weights) {
        hidden.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
    }
    let hidden = hidden.map(|sum| sum.max(0.0));
    let score = |choice: usize| {
        let mut sums = [0.0; 8];
        (0..HIDDEN).for_each(|unit| sums[unit % 8] += hidden[unit] * weights[INPUTS + choice][unit]);
        sums.iter().sum()
    };
    let scores: [f32; CHOICES] =
        std::array::from_fn(|choice| if allowed[choice] { score(choice) } else { f32::MIN });
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let behind = scores.map(|score| best - score);
    let odds = behind.map(|behind| if behind < HOPELESS { (-behind).exp() } else { 0.0 });
    Output { hidden, behind, chances: odds.map(|odd| odd / odds.iter().sum::<f32>()) }
}

/// The probability of each of the view's actions. It must offer some.
pub fn probabilities(view: &View) -> SmallVec<[f64; 12]> {
    let mut conducts: SmallVec<[BettingHistory; 8]> =
        view.live.iter().map(|_| BettingHistory::default()).collect();
    let seat = |name: Option<&Name>| view.live.iter().position(|live| Some(live) == name);
    for event in &view.history {
        match (event.kind, seat(Some(&event.player))) {
            (EventKind::Lose, _) => {
                seat(event.against.as_ref()).into_iter().for_each(|winner| conducts[winner].wins += 1)
            }
            (kind, Some(player)) => conducts[player].note(kind),
            _ => {}
        }
    }
    let offers = |kinds: &'static [Kind]| {
        (0..view.actions.len()).filter(move |&at| kinds.contains(&view.actions[at].kind()))
    };
    let menace = |&at: &usize| seat(view.actions[at].against()).map(|other| conducts[other].menace());
    let places = [
        offers(&[Kind::Fold]).next(),
        offers(&[Kind::Look]).next(),
        offers(&[Kind::Call, Kind::Refuse]).next(),
        offers(&[Kind::Raise]).next(),
        offers(&[Kind::Raise]).skip(1).last(),
        offers(&[Kind::Compare, Kind::Accept, Kind::AllIn]).min_by_key(menace),
    ];
    let own = conducts.remove(seat(view.player.as_ref()).unwrap_or(0));
    let spot = Spot {
        percentile: view.hand.map(|hand| Ranking::shared(view.rules).percentile(hand)),
        own,
        others: &conducts,
        round: view.round,
        stake: view.stake,
        pot: view.pot,
        chips: view
            .chips
            .iter()
            .find(|(name, _)| Some(name) == view.player.as_ref())
            .map_or(0, |&(_, chips)| chips),
        is_asked: offers(&[Kind::Accept]).next().is_some(),
        is_offered: places.map(|place| place.is_some()),
        betting: &view.betting,
    };
    let chances = evaluate(&WEIGHTS, &spot.inputs(), spot.allowed()).chances;
    let sum: f64 = chances.into_iter().map(f64::from).sum();
    (0..view.actions.len())
        .map(|at| {
            places
                .iter()
                .position(|&place| place == Some(at))
                .map_or(0.0, |choice| f64::from(chances[choice]) / sum)
        })
        .collect()
}
