//! A player who weighs the odds against the price.
//!
//! A blind opponent may hold anything. One who has looked is either honest, and with each bet
//! claims a narrower range of the best hands, or else bets on any cards. The bot keeps the pot
//! growing while a round of bets gains on average. Otherwise it takes the cheapest way to a
//! showdown, if the pot is worth that.

use itertools::Itertools;

use crate::zhajinhua::table::{Action, Compare, EventKind, Kind, Name, View};

/// The share of opponents who bet on any cards, and how much of it each bet leaves.
const LOOSE: f64 = 0.2;
const LOOSE_KEPT: f64 = 0.7;
/// How much of an honest range is left by a first bet, by a later one, and on top of that by a raise.
const FIRST_BET: f64 = 0.45;
const LATER_BET: f64 = 0.7;
const RAISE: f64 = 0.5;
const BLUFFS: f64 = 0.12;
const BLIND_BETS: f64 = 0.85;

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
        let (mut range, mut loose, mut bets) = (1.0, LOOSE, 0);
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
        // Past this, bets say no more: anyone would go on with such a hand.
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

/// `share` is the hand's exact share against one unknown hand, once it is seen. `luck` is from 0 up to 1.
pub fn choose<'a>(view: &'a View, player: &Name, share: Option<f64>, luck: f64) -> &'a Action {
    let offer = |kind| view.actions.iter().find(|action| action.kind() == kind);
    let others = view.live.iter().filter(|&name| name != player);
    let opponents = others.map(|name| Opponent::read(name, view, share.unwrap_or(0.5))).collect_vec();
    let choice = match share {
        _ if offer(Kind::Accept).is_some() => {
            offer(if share > Some(0.93) { Kind::Refuse } else { Kind::Accept })
        }
        Some(_) => bet(view, player, &opponents, luck),
        None => bet_blind(view, player, &opponents, luck),
    };
    choice.or(offer(Kind::Fold)).unwrap_or(&view.actions[0])
}

fn chips_of(player: &Name, view: &View) -> u64 {
    view.chips.iter().find(|(name, _)| name == player).map_or(0, |&(_, chips)| chips)
}

/// What to do before looking; `None` to fold.
fn bet_blind<'a>(view: &'a View, player: &Name, opponents: &[Opponent], luck: f64) -> Option<&'a Action> {
    let offer = |kind| view.actions.iter().find(|action| action.kind() == kind);
    let (betting, others) = (&view.betting, opponents.len() as u64);
    // A call that ends the hand is matched by nobody.
    let ends_hand = betting.pot_limit.is_some_and(|limit| view.pot + view.stake >= limit * betting.ante);
    let call = offer(Kind::Call).filter(|_| !ends_hand || view.pot >= others * view.stake);
    // A first blind bet is half price, and often wins the antes from those who look.
    let is_cheap =
        view.round == 1 && view.stake == betting.stake(0) && opponents.iter().all(|other| other.bets == 0);
    if call.is_some() && is_cheap && others < 3 && luck < BLIND_BETS {
        return call;
    }
    // Looking doubles the price, which a short stack could not pay up to a showdown.
    let prices = (betting.max_rounds + 1).saturating_sub(view.round).min(1 + betting.compare_cost);
    if !betting.all_in && chips_of(player, view) < 2 * view.stake * prices {
        return offer(Kind::Compare).filter(|_| others == 1).or(call).or(offer(Kind::Look));
    }
    offer(Kind::Look).or(call).or(offer(Kind::AllIn))
}

/// What to do with a hand that has been seen; `None` to fold.
fn bet<'a>(view: &'a View, player: &Name, opponents: &[Opponent], luck: f64) -> Option<&'a Action> {
    let offers = |kind| view.actions.iter().filter(move |action| action.kind() == kind);
    let (betting, pot, count) = (&view.betting, view.pot as f64, opponents.len() as f64);
    let chance: f64 = opponents.iter().map(|other| other.chance).product();
    let pays = |won: f64, cost: f64| chance * won >= (1.0 - chance) * cost;
    let Some(call) = offers(Kind::Call).next() else {
        return offers(Kind::AllIn).find(|all_in| pays(pot, all_in.cost() as f64));
    };
    let (price, chips) = (call.cost() as f64, chips_of(player, view) as f64);
    let theirs: f64 =
        opponents.iter().map(|other| view.stake as f64 * if other.is_seen { 2.0 } else { 1.0 }).sum();
    let weakest_first = opponents.iter().sorted_by(|a, b| b.chance.total_cmp(&a.chance));
    let compare = weakest_first
        .filter_map(|other| offers(Kind::Compare).find(|action| action.against() == Some(other.name)))
        .next();

    // How many prices it takes to reach a showdown, by calling to the end or by comparing.
    let rounds_left = (betting.max_rounds + 1).saturating_sub(view.round) as f64;
    let rounds_left = betting.pot_limit.map_or(rounds_left, |limit| {
        rounds_left.min((((limit * betting.ante) as f64 - pot) / (price + theirs)).ceil().max(1.0))
    });
    let wait = betting.compare_from.saturating_sub(view.round) as f64;
    let by_comparing = match (betting.compare, opponents) {
        (Compare::Anyone, _) => wait + count * betting.compare_cost as f64,
        (_, [only]) if only.is_seen => wait + betting.compare_cost as f64,
        _ => wait + 2.0 * count + betting.compare_cost as f64,
    };
    let prices = by_comparing.min(rounds_left);
    // Chips must be left for the showdown, unless going all in is there to fall back on.
    let can_afford = |action: &&Action| betting.all_in || action.cost() as f64 * (1.0 + prices) <= chips;

    // Those who have looked go on only with their better hands, so it takes a margin to bet against them.
    let wary: f64 =
        opponents.iter().map(|other| other.chance.powf(if other.is_seen { 1.6 } else { 1.0 })).product();
    let edge = wary - price / (price + theirs);
    if edge > 0.0 && can_afford(&call) {
        let mut raises = offers(Kind::Raise).filter(can_afford);
        let is_anyone_blind = opponents.iter().any(|other| !other.is_seen);
        let raise =
            if is_anyone_blind || edge > 0.3 && view.round > 2 { raises.next_back() } else { raises.next() };
        return raise.filter(|_| edge > 0.05 && (is_anyone_blind || edge > 0.15 + 0.2 * luck)).or(Some(call));
    }
    let turns = if by_comparing < rounds_left { wait + count - 1.0 } else { rounds_left - 1.0 };
    // Most hands that lose are out at the first comparison, and never pay for the rest.
    let cost = price
        * if betting.compare == Compare::Anyone {
            prices.min(wait + betting.compare_cost as f64 * count.sqrt())
        } else {
            prices
        };
    if pays(pot + turns * theirs / 2.0, cost) {
        return compare.filter(|_| by_comparing < rounds_left || !can_afford(&call)).or(Some(call));
    }
    let has_bet = view.history.iter().any(|event| event.player == *player && event.kind == EventKind::Raise);
    let may_fold = matches!(opponents, [only] if only.is_seen && only.bets < 2);
    offers(Kind::Raise)
        .next()
        .filter(|raise| may_fold && !has_bet && luck < BLUFFS && raise.cost() as f64 <= pot)
}
