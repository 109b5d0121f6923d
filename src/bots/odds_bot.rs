//! A player who weighs the odds against the price.
//!
//! A blind opponent may hold anything. An opponent who has looked is modelled as either honest or loose.
//! Each bet of an honest player narrows their range to fewer of the best hands, while a loose player bets
//! on any cards. The bot keeps the pot growing while a round of bets gains on average. Otherwise it takes
//! the cheapest way to a showdown if the pot is worth the cost, and folds or bluffs if not.

use itertools::Itertools;

use crate::zhajinhua::table::{Action, Compare, EventKind, Kind, Name, View};

/// The prior weight of a loose opponent, against 1 for an honest opponent.
const LOOSE_WEIGHT: f64 = 0.2;
/// The factor by which that weight shrinks on each bet, and once more on a raise.
const LOOSE_KEPT: f64 = 0.7;
/// The factor by which an honest range shrinks on a first bet, on a later bet, and in addition on a raise.
const FIRST_BET: f64 = 0.45;
const LATER_BET: f64 = 0.7;
const RAISE: f64 = 0.5;
const BLUFF_RATE: f64 = 0.12;
const BLIND_BET_RATE: f64 = 0.85;

struct Opponent<'a> {
    name: &'a Name,
    is_seen: bool,
    /// The bets made since looking.
    bets: u32,
    /// Our chance to beat them.
    chance: f64,
}

impl<'a> Opponent<'a> {
    fn read(name: &'a Name, view: &View, share: f64) -> Self {
        let (mut range, mut loose, mut bets) = (1.0, LOOSE_WEIGHT, 0);
        let own = view.history.iter().filter(|event| event.player == *name);
        for event in own.skip_while(|event| event.kind != EventKind::Look).filter(|event| event.chips > 0) {
            range *= if bets == 0 { FIRST_BET } else { LATER_BET };
            if event.kind == EventKind::Raise {
                (range, loose) = (range * RAISE, loose * LOOSE_KEPT);
            }
            (loose, bets) = (loose * LOOSE_KEPT, bets + 1);
        }
        let beaten = view
            .history
            .iter()
            .filter(|event| event.kind == EventKind::Lose && event.against.as_ref() == Some(name));
        // Stop narrowing at the best 2% of hands: anyone would keep betting with those, so more bets tell
        // nothing.
        let narrowed = range.max(0.02) / range.max(f64::MIN_POSITIVE);
        let (range, loose) = (range.max(0.02), (loose * narrowed).min(0.01_f64.max(loose)));
        let chance = (loose * share + (share + range - 1.0).max(0.0)) / (loose + range);
        Self {
            name,
            is_seen: view.seen.contains(name),
            bets,
            chance: chance.powi(1 + beaten.count().min(1) as i32),
        }
    }
}

/// `share` is the hand's expected share of the pot against one unknown hand, or `None` while blind.
/// `random` is uniform from 0 up to 1.
pub fn choose<'a>(view: &'a View, player: &Name, share: Option<f64>, random: f64) -> &'a Action {
    let offer = |kind| view.actions.iter().find(|action| action.kind() == kind);
    let others = view.live.iter().filter(|&name| name != player);
    let opponents = others.map(|name| Opponent::read(name, view, share.unwrap_or(0.5))).collect_vec();
    let choice = match share {
        _ if offer(Kind::Accept).is_some() => {
            offer(if share > Some(0.93) { Kind::Refuse } else { Kind::Accept })
        }
        Some(_) => bet(view, player, &opponents, random),
        None => bet_blind(view, player, &opponents, random),
    };
    choice.or(offer(Kind::Fold)).unwrap_or(&view.actions[0])
}

fn chips_of(player: &Name, view: &View) -> u64 {
    view.chips.iter().find(|(name, _)| name == player).map_or(0, |&(_, chips)| chips)
}

/// What to do before looking; `None` to fold.
fn bet_blind<'a>(view: &'a View, player: &Name, opponents: &[Opponent], random: f64) -> Option<&'a Action> {
    let offer = |kind| view.actions.iter().find(|action| action.kind() == kind);
    let (betting, others) = (&view.betting, opponents.len() as u64);
    // Nobody has to match a call that reaches the pot limit, so make such a call only if the pot is large
    // enough.
    let ends_hand = betting.pot_limit.is_some_and(|limit| view.pot + view.stake >= limit * betting.ante);
    let call = offer(Kind::Call).filter(|_| !ends_hand || view.pot >= others * view.stake);
    // A blind bet is half price, and in the first round it often makes the players who look fold their antes.
    let is_cheap =
        view.round == 1 && view.stake == betting.stake(0) && opponents.iter().all(|other| other.bets == 0);
    if call.is_some() && is_cheap && others < 3 && random < BLIND_BET_RATE {
        return call;
    }
    // Looking doubles the price of a bet. Stay blind if the chips would then run out before a showdown.
    let calls_to_showdown = (betting.max_rounds + 1).saturating_sub(view.round).min(1 + betting.compare_cost);
    if !betting.all_in && chips_of(player, view) < 2 * view.stake * calls_to_showdown {
        return offer(Kind::Compare).filter(|_| others == 1).or(call).or(offer(Kind::Look));
    }
    offer(Kind::Look).or(call).or(offer(Kind::AllIn))
}

/// What to do with a hand that has been seen; `None` to fold.
fn bet<'a>(view: &'a View, player: &Name, opponents: &[Opponent], random: f64) -> Option<&'a Action> {
    let offers = |kind| view.actions.iter().filter(move |action| action.kind() == kind);
    let (betting, pot, count) = (&view.betting, view.pot as f64, opponents.len() as f64);
    let chance: f64 = opponents.iter().map(|other| other.chance).product();
    let pays = |won: f64, cost: f64| chance * won >= (1.0 - chance) * cost;
    let Some(call) = offers(Kind::Call).next() else {
        return offers(Kind::AllIn).find(|all_in| pays(pot, all_in.cost() as f64));
    };
    let (price, chips) = (call.cost() as f64, chips_of(player, view) as f64);
    let opponents_bets: f64 =
        opponents.iter().map(|other| view.stake as f64 * if other.is_seen { 2.0 } else { 1.0 }).sum();
    let weakest_first = opponents.iter().sorted_by(|a, b| b.chance.total_cmp(&a.chance));
    let compare = weakest_first
        .filter_map(|other| offers(Kind::Compare).find(|action| action.against() == Some(other.name)))
        .next();

    // The cost of reaching a showdown, counted in calls: by calling to the last round, or by comparing.
    let rounds_left = (betting.max_rounds + 1).saturating_sub(view.round) as f64;
    let rounds_left = betting.pot_limit.map_or(rounds_left, |limit| {
        rounds_left.min((((limit * betting.ante) as f64 - pot) / (price + opponents_bets)).ceil().max(1.0))
    });
    let wait = betting.compare_from.saturating_sub(view.round) as f64;
    let by_comparing = match (betting.compare, opponents) {
        (Compare::Anyone, _) => wait + count * betting.compare_cost as f64,
        (_, [only]) if only.is_seen => wait + betting.compare_cost as f64,
        _ => wait + 2.0 * count + betting.compare_cost as f64,
    };
    let calls_to_showdown = by_comparing.min(rounds_left);
    // Keep enough chips to reach the showdown, unless the rules allow going all in.
    let can_afford =
        |action: &&Action| betting.all_in || action.cost() as f64 * (1.0 + calls_to_showdown) <= chips;

    // Opponents who have looked go on only with their better hands, so discount our chance against them.
    let discounted_chance: f64 =
        opponents.iter().map(|other| other.chance.powf(if other.is_seen { 1.6 } else { 1.0 })).product();
    let edge = discounted_chance - price / (price + opponents_bets);
    if edge > 0.0 && can_afford(&call) {
        let mut raises = offers(Kind::Raise).filter(can_afford);
        let is_anyone_blind = opponents.iter().any(|other| !other.is_seen);
        let raise =
            if is_anyone_blind || edge > 0.3 && view.round > 2 { raises.next_back() } else { raises.next() };
        return raise
            .filter(|_| edge > 0.05 && (is_anyone_blind || edge > 0.15 + 0.2 * random))
            .or(Some(call));
    }
    let turns = if by_comparing < rounds_left { wait + count - 1.0 } else { rounds_left - 1.0 };
    // Most hands that lose are out at the first comparison, and never pay for the later comparisons.
    let cost = price
        * if betting.compare == Compare::Anyone {
            calls_to_showdown.min(wait + betting.compare_cost as f64 * count.sqrt())
        } else {
            calls_to_showdown
        };
    if pays(pot + turns * opponents_bets / 2.0, cost) {
        return compare.filter(|_| by_comparing < rounds_left || !can_afford(&call)).or(Some(call));
    }
    let has_raised =
        view.history.iter().any(|event| event.player == *player && event.kind == EventKind::Raise);
    let may_fold = matches!(opponents, [only] if only.is_seen && only.bets < 2);
    offers(Kind::Raise)
        .next()
        .filter(|raise| may_fold && !has_raised && random < BLUFF_RATE && raise.cost() as f64 <= pot)
}
