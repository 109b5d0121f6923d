//! The rules of betting, stated once.
//!
//! Seats are counted from the first player of the hand. A state holds no cards: where hands meet, a
//! judge says who wins.

use std::convert::Infallible;

use super::action::Move;
use super::betting::{Betting, Compare};
use super::event::Limit;
use super::refusal::Refusal;
use super::seats::{Seats, has_seat, seats_in, shares, winning_seats};
use crate::zhajinhua::card::{Card, MOST_PLAYERS};
use crate::zhajinhua::ranking::Ranking;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct State {
    chips: [u64; MOST_PLAYERS],
    pot: u64,
    live: Seats,
    seen: Seats,
    /// Who was dealt in and has not left the table.
    present: Seats,
    /// Whose cards all have been shown.
    public: Seats,
    /// Empty until the hand is over.
    winners: Seats,
    round: u16,
    /// The stake's place in `stakes`.
    level: u8,
    turn: u8,
    /// Who has asked the player in turn for a sideshow.
    challenger: Option<u8>,
}

/// What a move led to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub cost: u64,
    /// The two who compared, if any did.
    pub compared: Seats,
    /// Who lost that comparison, or went all in and lost.
    pub loser: Option<u8>,
    /// The hands that are shown to all: those in the comparison or showdown that ended the hand, and those
    /// that earn a bonus.
    pub public: Seats,
    pub limit: Option<Limit>,
    /// The pot that was paid out.
    pub pot: u64,
}

impl State {
    /// All ante. There must be 2 to [`MOST_PLAYERS`] stacks, none of them below the ante.
    pub fn new(stacks: &[u64], betting: &Betting) -> Self {
        assert!(
            (2..=MOST_PLAYERS).contains(&stacks.len()) && stacks.iter().all(|&stack| stack >= betting.ante)
        );
        let chips = std::array::from_fn(|seat| stacks.get(seat).map_or(0, |stack| stack - betting.ante));
        let (pot, live) = (betting.ante * stacks.len() as u64, (1 << stacks.len()) - 1);
        Self {
            chips,
            pot,
            live,
            seen: 0,
            present: live,
            public: 0,
            winners: 0,
            round: 1,
            level: 0,
            turn: 0,
            challenger: None,
        }
    }

    pub fn turn(&self) -> Option<u8> {
        (self.winners == 0).then_some(self.turn)
    }

    pub fn chips(&self, seat: u8) -> u64 {
        self.chips[usize::from(seat)]
    }

    pub fn pot(&self) -> u64 {
        self.pot
    }

    pub fn round(&self) -> u64 {
        self.round.into()
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    pub fn live(&self) -> Seats {
        self.live
    }

    pub fn seen(&self) -> Seats {
        self.seen
    }

    pub fn winners(&self) -> Seats {
        self.winners
    }

    pub fn present(&self) -> Seats {
        self.present
    }

    pub fn public(&self) -> Seats {
        self.public
    }

    /// A player who has left pays no bonus. Leaving does not fold the hand: that is a move.
    pub fn leave(&mut self, seat: u8) {
        self.present &= !(1 << seat);
    }

    pub fn challenger(&self) -> Option<u8> {
        self.challenger
    }

    fn has_seen(&self, seat: u8) -> bool {
        self.seen >> seat & 1 == 1
    }

    /// What `seat` would pay for `step`, or why it cannot be done.
    #[inline(always)]
    pub fn cost(&self, seat: u8, step: Move, betting: &Betting) -> Result<u64, Refusal> {
        let require = |holds: bool, refusal| holds.then_some(()).ok_or(refusal);
        if step == Move::Show {
            require(self.winners != 0, Refusal::HandIsNotOver)?;
            return require(self.public >> seat & 1 == 0, Refusal::AlreadyShown).map(|()| 0);
        }
        require(self.winners == 0, Refusal::HandIsOver)?;
        require(has_seat(self.live, seat), Refusal::NotInHand)?;
        self.check(seat, step, betting, require)
    }

    /// Whether the player in turn may make `step`, which is no show and names no missing stake. Unlike
    /// [`Self::cost`] this goes on past a broken rule, because a branch at each rule is often mispredicted.
    #[inline(always)]
    pub fn allows(&self, step: Move, betting: &Betting) -> bool {
        let mut all_hold = true;
        let Ok(_) = self.check(self.turn, step, betting, |holds, _| {
            all_hold &= holds;
            Ok::<_, Infallible>(())
        });
        all_hold
    }

    /// Passes each rule for a live seat's `step` to `require`, with its refusal, and returns the cost.
    #[inline(always)]
    fn check<E>(
        &self,
        seat: u8,
        step: Move,
        betting: &Betting,
        mut require: impl FnMut(bool, Refusal) -> Result<(), E>,
    ) -> Result<u64, E> {
        let price = |level| betting.stake(level) << u8::from(self.has_seen(seat));
        if !matches!(step, Move::Fold | Move::Look) {
            require(seat == self.turn, Refusal::NotYourTurn)?;
            let is_answer = matches!(step, Move::Accept | Move::Refuse);
            let refusal = if is_answer { Refusal::NothingToAnswer } else { Refusal::MustAnswer };
            require(is_answer == self.challenger.is_some(), refusal)?;
        }
        let cost = match step {
            Move::Fold | Move::Show | Move::Accept | Move::Refuse => 0,
            Move::Look => {
                require(!self.has_seen(seat), Refusal::AlreadySeen)?;
                require(self.round() > betting.blind_rounds, Refusal::TooEarly(betting.blind_rounds + 1))?;
                0
            }
            Move::Call => price(self.level),
            Move::Raise(level) => {
                require(usize::from(self.level) + 1 < betting.stakes.len(), Refusal::HighestStake)?;
                let is_offered = (level > self.level) & (usize::from(level) < betting.stakes.len());
                require(is_offered & (betting.jumps | (level == self.level + 1)), Refusal::NoSuchStake)?;
                price(level)
            }
            Move::Compare(other) => {
                let first_round = betting.compare_from.max(betting.blind_rounds + 1);
                require(self.round() >= first_round, Refusal::TooEarly(first_round))?;
                let opponents = self.live & !(1 << seat);
                require(has_seat(opponents, other), Refusal::NoOpponent)?;
                let (is_seen, other_is_seen) = (self.has_seen(seat), self.has_seen(other));
                require(is_seen || !betting.look_to_compare, Refusal::MustLook)?;
                let is_last_opponent = opponents & opponents.wrapping_sub(1) == 0;
                match (betting.compare, is_last_opponent) {
                    (Compare::Anyone, _) => {}
                    (_, true) => require(!is_seen || other_is_seen, Refusal::SeenAgainstBlind)?,
                    (Compare::LastTwo, _) => require(false, Refusal::OnlyLastTwo)?,
                    (Compare::Sideshow, _) => {
                        require(
                            is_seen && other_is_seen && self.next_live(other) == seat,
                            Refusal::NoSideshow,
                        )?;
                    }
                }
                price(self.level) * betting.compare_cost
            }
            Move::AllIn => {
                require(betting.all_in, Refusal::NoAllIn)?;
                require(self.chips(seat) < price(self.level), Refusal::CanStillCall)?;
                self.chips(seat)
            }
        };
        require(cost <= self.chips(seat), Refusal::CannotPay(cost)).map(|()| cost)
    }

    /// What the player in turn may do, each with its cost.
    #[inline]
    pub fn moves(&self, betting: &Betting) -> impl Iterator<Item = (Move, u64)> {
        let raises = (self.level + 1..betting.stakes.len() as u8).map(Move::Raise);
        let all =
            [Move::Look, Move::Call].into_iter().chain(raises).chain(seats_in(self.live).map(Move::Compare));
        all.chain([Move::AllIn, Move::Accept, Move::Refuse, Move::Fold])
            .filter_map(move |step| Some((step, self.cost(self.turn, step, betting).ok()?)))
    }

    /// Makes the move with real cards, or changes nothing. `paid` is told of each bonus: who pays it, who gets
    /// it, and the chips.
    #[inline]
    pub fn play_with_cards(
        &mut self,
        (seat, step): (u8, Move),
        betting: &Betting,
        ranking: &Ranking,
        cards: impl Fn(u8) -> [Card; 3],
        paid: impl FnMut(u8, u8, u64),
    ) -> Result<Outcome, Refusal> {
        let cost = self.cost(seat, step, betting)?;
        Ok(self.apply_with_cards((seat, step, cost), betting, ranking, cards, paid))
    }

    /// Makes a move that [`Self::allows`] has passed, without checking it again.
    #[inline]
    pub fn play_allowed(
        &mut self,
        step: Move,
        betting: &Betting,
        ranking: &Ranking,
        cards: impl Fn(u8) -> [Card; 3],
    ) {
        let Ok(cost) = self.check(self.turn, step, betting, |_, _| Ok::<_, Infallible>(()));
        self.apply_with_cards((self.turn, step, cost), betting, ranking, cards, |_, _, _| ());
    }

    #[inline]
    fn apply_with_cards(
        &mut self,
        priced: (u8, Move, u64),
        betting: &Betting,
        ranking: &Ranking,
        cards: impl Fn(u8) -> [Card; 3],
        paid: impl FnMut(u8, u8, u64),
    ) -> Outcome {
        let mut outcome = self.apply(priced, betting, |seats| winning_seats(seats, ranking, &cards));
        if outcome.pot > 0 && betting.has_bonus() {
            // Tied hands are of one category.
            let score = ranking.score(cards(self.winners.trailing_zeros() as u8)).unwrap_or_default();
            let bonus = betting.bonus[ranking.category(score) as usize] * betting.ante;
            if bonus > 0 {
                outcome.public |= self.winners;
                self.pay_bonus(bonus, paid);
            }
        }
        self.public |= outcome.public;
        outcome
    }

    /// Each of the others pays the bonus once, or what they have. Tied winners split it as they do the pot.
    fn pay_bonus(&mut self, bonus: u64, mut paid: impl FnMut(u8, u8, u64)) {
        let payers = seats_in(self.present & !self.winners);
        let mut owed = self.chips.map(|chips| chips.min(bonus));
        for (winner, mut due) in
            shares(payers.clone().map(|payer| owed[usize::from(payer)]).sum(), self.winners)
        {
            self.chips[usize::from(winner)] += due;
            for payer in payers.clone() {
                let part = due.min(owed[usize::from(payer)]);
                if part > 0 {
                    (owed[usize::from(payer)], due) = (owed[usize::from(payer)] - part, due - part);
                    self.chips[usize::from(payer)] -= part;
                    paid(payer, winner, part);
                }
            }
        }
    }

    /// Makes the move, or changes nothing. `judge` gets some seats, and returns those that win among them.
    /// No bonus is paid, as that needs the cards.
    pub fn play(
        &mut self,
        seat: u8,
        step: Move,
        betting: &Betting,
        judge: impl Fn(Seats) -> Seats,
    ) -> Result<Outcome, Refusal> {
        let cost = self.cost(seat, step, betting)?;
        Ok(self.apply((seat, step, cost), betting, judge))
    }

    #[inline]
    fn apply(
        &mut self,
        (seat, step, cost): (u8, Move, u64),
        betting: &Betting,
        judge: impl Fn(Seats) -> Seats,
    ) -> Outcome {
        self.chips[usize::from(seat)] -= cost;
        self.pot += cost;
        let mut outcome = Outcome { cost, ..Outcome::default() };
        let (before, whose_turn) = (self.live, self.challenger.unwrap_or(self.turn));
        // The challenger loses a tie.
        let beats = |challenger: u8, other: u8| judge(1 << challenger | 1 << other) == 1 << challenger;
        let mut ends_turn = true;
        match step {
            Move::Show => return Outcome { public: 1 << seat, ..outcome },
            Move::Look => (self.seen, ends_turn) = (self.seen | 1 << seat, false),
            Move::Fold => {
                (self.live, ends_turn) = (self.live ^ 1 << seat, seat == self.turn || seat == whose_turn)
            }
            Move::Call | Move::Refuse => {}
            Move::Raise(level) => self.level = level,
            Move::Compare(other) if betting.compare == Compare::Sideshow && self.live.count_ones() > 2 => {
                (self.challenger, self.turn, ends_turn) = (Some(seat), other, false);
            }
            Move::Compare(_) | Move::Accept => {
                let other = if let Move::Compare(other) = step { other } else { seat };
                outcome.compared = 1 << whose_turn | 1 << other;
                outcome.loser = Some(if beats(whose_turn, other) { other } else { whose_turn });
            }
            Move::AllIn if seats_in(before ^ 1 << seat).all(|other| beats(seat, other)) => {
                self.live = 1 << seat
            }
            Move::AllIn => outcome.loser = Some(seat),
        }
        self.live ^= outcome.loser.map_or(0, |loser| 1 << loser);

        if self.live.is_power_of_two() {
            outcome.public = if step == Move::Fold { 0 } else { before };
            outcome.pot = self.pay_out(self.live);
        } else if ends_turn {
            let next = self.next_live(whose_turn);
            let starts_round = next < whose_turn;
            let is_at_limit = betting.pot_limit.is_some_and(|limit| self.pot >= limit * betting.ante);
            if is_at_limit || starts_round && self.round() == betting.max_rounds {
                outcome.limit = Some(if is_at_limit { Limit::Pot } else { Limit::Rounds });
                (outcome.public, outcome.pot) = (self.live, self.pay_out(judge(self.live)));
            } else {
                (self.turn, self.challenger, self.round) = (next, None, self.round + u16::from(starts_round));
            }
        }
        outcome
    }

    /// The first live seat after `seat`, going round the table.
    fn next_live(&self, seat: u8) -> u8 {
        let later = self.live & !1 << seat;
        (if later == 0 { self.live } else { later }).trailing_zeros() as u8
    }

    /// Ends the hand, and returns what the pot held.
    fn pay_out(&mut self, winners: Seats) -> u64 {
        let pot = std::mem::take(&mut self.pot);
        for (seat, share) in shares(pot, winners) {
            self.chips[usize::from(seat)] += share;
        }
        (self.winners, self.challenger) = (winners, None);
        pot
    }
}
