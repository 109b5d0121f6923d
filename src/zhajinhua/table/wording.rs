//! Every sentence that a table says to its players, in English and in Chinese.

use itertools::Itertools;

use super::action::{Action, Kind};
use super::event::{Event, EventKind, Limit};
use super::name::Name;
use super::refusal::{Illegal, Refusal};
use super::view::View;
use crate::common::text::{escaped, quote, shorten};
use crate::zhajinhua::card::Card;
use crate::zhajinhua::ranking::Ranking;
use crate::zhajinhua::rules::Rules;

/// A sentence in English, and in Chinese.
pub type Bilingual = [String; 2];

macro_rules! both {
    ($english:literal, $chinese:literal) => {
        [format!($english), format!($chinese)]
    };
}

/// A name in a sentence, where a bare number would read as chips. A line break could forge another line.
fn called(name: &Name) -> Bilingual {
    match name {
        Name::Text(text) => [escaped(text), escaped(text)],
        Name::Number(number) => both!("Player {number}", "玩家{number}"),
    }
}

fn hand_in_words(cards: [Card; 3], rules: Rules) -> Bilingual {
    let ([english, chinese], cards) = (Ranking::shared(rules).describe(cards), cards.iter().join(" "));
    both!("{cards} ({english})", "{cards}（{chinese}）")
}

impl Action {
    /// Text that a table reads back, in Chinese.
    pub fn chinese(&self) -> String {
        let word = match self.kind {
            Kind::Look => "看牌",
            Kind::Call => "跟注",
            Kind::Raise if self.stake.is_some() => "加注到",
            Kind::Raise => "加注",
            Kind::Compare => "比牌",
            Kind::AllIn => "孤注一掷",
            Kind::Accept => "同意",
            Kind::Refuse => "拒绝",
            Kind::Fold => "弃牌",
            Kind::Show => "亮牌",
        };
        let (stake, against) = (
            self.stake.iter().map(|stake| format!(" {stake}")),
            self.against.iter().map(|name| format!(" {name}")),
        );
        [word.into()].into_iter().chain(stake).chain(against).collect()
    }
}

/// Says whose turn it is, and what they may do at what cost.
fn offer(turn: &Name, actions: &[Action]) -> Bilingual {
    let each = |action: &Action| {
        let (english, chinese, cost) =
            (escaped(&action.to_string()), escaped(&action.chinese()), action.cost);
        if cost == 0 {
            [english, chinese]
        } else {
            both!("{english} (costs {cost})", "{chinese}（付 {cost}）")
        }
    };
    let (english, chinese): (Vec<_>, Vec<_>) =
        actions.iter().map(each).map(|[english, chinese]| (english, chinese)).unzip();
    let ([who, who_zh], english, chinese) = (called(turn), english.join(", "), chinese.join("、"));
    both!("{who} may: {english}.", "{who_zh} 可以：{chinese}。")
}

impl Event {
    pub fn in_words(&self) -> Bilingual {
        self.sentence(None)
    }

    /// With "you" for the listener: "You call 2", "Ann loses to you".
    pub fn as_told_to(&self, listener: &Name) -> Bilingual {
        let [english, chinese] = self.sentence(Some(listener));
        // The spaces that set a name apart look odd around a pronoun.
        [english, chinese.replace(" 你", "你").replace("你 ", "你")]
    }

    fn sentence(&self, listener: Option<&Name>) -> Bilingual {
        let call =
            |name, you: &str| if Some(name) == listener { both!("{you}", "你") } else { called(name) };
        let [player, player_zh] = call(&self.player, if self.limit.is_some() { "you" } else { "You" });
        let [other, other_zh] = self.against.as_ref().map(|name| call(name, "you")).unwrap_or_default();
        let (s, es) = if Some(&self.player) == listener { ("", "") } else { ("s", "es") };
        let (chips, stake) = (self.chips, self.stake.unwrap_or(0));
        match self.kind {
            EventKind::Look => both!("{player} look{s}", "{player_zh} 看牌"),
            EventKind::Call => both!("{player} call{s} {chips}", "{player_zh} 跟注 {chips}"),
            EventKind::Raise => {
                both!(
                    "{player} raise{s} to {stake}, paying {chips}",
                    "{player_zh} 加注到 {stake}，付 {chips}"
                )
            }
            EventKind::Compare => both!(
                "{player} pay{s} {chips} to compare with {other}",
                "{player_zh} 付 {chips}，要和 {other_zh} 比牌"
            ),
            EventKind::AllIn => {
                both!("{player} go{es} all in with {chips}", "{player_zh} 孤注一掷，押上 {chips}")
            }
            EventKind::Accept => both!("{player} accept{s}", "{player_zh} 同意比牌"),
            EventKind::Refuse => both!("{player} refuse{s}", "{player_zh} 拒绝比牌"),
            EventKind::Fold => both!("{player} fold{s}", "{player_zh} 弃牌"),
            EventKind::Lose if self.against.is_some() => {
                both!("{player} lose{s} to {other}", "{player_zh} 输给 {other_zh}，出局")
            }
            EventKind::Lose => both!("{player} lose{s}", "{player_zh} 输了，出局"),
            EventKind::Show => {
                let [hand, hand_zh] =
                    self.hand.map(|(cards, rules)| hand_in_words(cards, rules)).unwrap_or_default();
                let [why, why_zh] = match self.limit {
                    Some(Limit::Rounds) => ["The last round is over: ", "轮数已满，"],
                    Some(Limit::Pot) => ["The pot is at its limit: ", "底池封顶，"],
                    None => ["", ""],
                };
                both!("{why}{player} show{s} {hand}", "{why_zh}{player_zh} 亮牌 {hand_zh}")
            }
            EventKind::Win => both!("{player} win{s} {chips}", "{player_zh} 赢得 {chips}"),
            EventKind::Bonus => {
                both!(
                    "{player} pay{s} {other} a bonus of {chips}",
                    "{player_zh} 付给 {other_zh} 喜钱 {chips}"
                )
            }
        }
    }
}

impl View {
    /// A line for the pot, one for each player, and one for the turn.
    pub fn in_words(&self) -> Bilingual {
        let Self { round, stake, pot, .. } = self;
        let wins =
            self.history.iter().filter(|event| matches!(event.kind, EventKind::Win | EventKind::Bonus));
        let mut lines = vec![match self.turn {
            Some(_) => both!(
                "Round {round}: the pot is {pot} and the stake {stake}.",
                "第 {round} 轮：底池 {pot}，单注 {stake}。"
            ),
            None => both!("The hand is over.", "本局结束。"),
        }];
        for (name, chips) in &self.chips {
            let [status, status_zh] = match (self.live.contains(name), self.seen.contains(name)) {
                (false, _) if self.history.iter().all(|event| event.player != *name) => {
                    ["not dealt in", "未参加本局"]
                }
                (false, _) => ["out", "已出局"],
                (true, true) => ["seen", "已看牌"],
                (true, false) => ["blind", "未看牌"],
            };
            let shown = self.shown.iter().find(|(other, _)| other == name).map(|&(_, cards)| cards);
            let cards = self.hand.filter(|_| self.player.as_ref() == Some(name)).or(shown);
            let [hand, hand_zh] = cards
                .map(|cards| hand_in_words(cards, self.rules))
                .map(|[hand, hand_zh]| both!(", {hand}", "，{hand_zh}"))
                .unwrap_or_default();
            let [player, player_zh] = called(name);
            lines.push(both!(
                "{player}: {chips} chips, {status}{hand}",
                "{player_zh}：筹码 {chips}，{status_zh}{hand_zh}"
            ));
        }
        lines.extend(wins.map(Event::in_words));
        lines.extend(self.turn.as_ref().map(|turn| {
            let [player, player_zh] = called(turn);
            if self.actions.is_empty() {
                both!("It is {player}'s turn.", "轮到 {player_zh}。")
            } else {
                offer(turn, &self.actions)
            }
        }));
        [0, 1].map(|language| lines.iter().map(|line| &line[language]).join("\n"))
    }
}

impl Illegal {
    /// Why it is refused, and what may be done.
    pub fn in_words(&self) -> Bilingual {
        let (quoted, typed) = (quote(&self.typed), shorten(&self.typed));
        let [why, why_zh] = match self.refusal {
            Refusal::HandIsOver => {
                both!("The hand is over: deal the next one.", "这一局已经结束，请开始下一局。")
            }
            Refusal::WhoShows => both!(
                "The hand is over: to show cards, say whose with player=.",
                "这一局已经结束，亮牌要用 player= 指明是谁。"
            ),
            Refusal::HandIsNotOver => both!("The hand is not over yet.", "这一局还没有结束。"),
            Refusal::TooFewCanAnte => {
                both!("Fewer than two players can pay the ante.", "付得起底注的玩家不足两人。")
            }
            Refusal::Unreadable => both!("{quoted} is no action.", "看不懂“{typed}”。"),
            Refusal::NoSuchPlayer => both!("{quoted} is not at this table.", "“{typed}”不在这一桌。"),
            Refusal::NotInHand => both!("You are not in this hand.", "你不在这一局里。"),
            Refusal::NotYourTurn => {
                both!("It is not your turn.", "还没轮到你。")
            }
            Refusal::MustAnswer => both!("You have been asked for a sideshow.", "有人要和你比牌，请先答复。"),
            Refusal::NothingToAnswer => both!("Nobody has asked you for a sideshow.", "没有人要和你比牌。"),
            Refusal::AlreadySeen => both!("You have looked already.", "你已经看过牌了。"),
            Refusal::TooEarly(round) => {
                both!("That is not allowed before round {round}.", "要到第 {round} 轮才可以这样做。")
            }
            Refusal::CannotPay(cost) => {
                both!("That costs {cost}, which is more than you have.", "需要付 {cost}，你的筹码不够。")
            }
            Refusal::WrongPrice(price) => both!("A call costs {price}.", "跟注要付 {price}。"),
            Refusal::NoSuchPrice(chips) => {
                both!("No call or raise costs {chips}.", "跟注和加注都不是付 {chips}。")
            }
            Refusal::NoSuchStake => both!("The stake cannot be raised to that.", "不能加注到这个数。"),
            Refusal::HighestStake => both!("The stake is at its highest.", "单注已经封顶，不能再加了。"),
            Refusal::AgainstWhom => both!("Say whom to compare with.", "请说清楚要和谁比牌。"),
            Refusal::NoOpponent => both!(
                "You can compare only with another player who is still in.",
                "只能和还在局里的其他玩家比牌。"
            ),
            Refusal::OnlyLastTwo => {
                both!("There is no comparing until two players are left.", "只剩两个人时才能比牌。")
            }
            Refusal::SeenAgainstBlind => {
                both!("A seen player cannot compare with a blind one.", "看过牌的人不能找没看牌的人比牌。")
            }
            Refusal::NoSideshow => both!(
                "A sideshow is with the player before you, and both must have looked.",
                "现在只能找上家比牌，而且双方都要看过牌。"
            ),
            Refusal::MustLook => both!("You must look before you compare.", "要先看牌才能比牌。"),
            Refusal::AlreadyShown => both!("Your cards have been shown already.", "你的牌已经亮过了。"),
            Refusal::NameTaken => both!("{quoted} is at this table already.", "“{typed}”已经在这一桌了。"),
            Refusal::TableFull => both!("The table is full.", "这一桌已经坐满了。"),
            Refusal::NoAllIn => both!("Nobody may go all in at this table.", "这一桌不能孤注一掷。"),
            Refusal::CanStillCall => {
                both!("Only a player who cannot call may go all in.", "筹码不够跟注时才能孤注一掷。")
            }
        };
        let Some(turn) = &self.turn else { return [why, why_zh] };
        let [what, what_zh] = offer(turn, &self.actions);
        both!("{why} {what}", "{why_zh}{what_zh}")
    }
}
