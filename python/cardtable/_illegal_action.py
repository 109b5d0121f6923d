"""`IllegalAction`."""

from ._language import add_chinese


class IllegalAction(ValueError):
    """A move that the table refuses. The message, and `.chinese`, say why and what may be done.

    `.reason` is a short code that never changes, such as "not_your_turn", or "unreadable" for mere chat.

    - The hand: hand_is_over, hand_is_not_over, too_few_can_ante, too_early
    - The player: no_such_player, not_in_hand, not_your_turn, name_taken, table_full, already_seen,
      already_shown
    - A bet: cannot_pay, wrong_price, no_such_stake, highest_stake, no_all_in, can_still_call
    - A comparison: against_whom, no_opponent, must_look, only_last_two, seen_against_blind, no_sideshow,
      must_answer, nothing_to_answer
    """

    __module__ = "cardtable.zhajinhua"
    chinese: str

    def __init__(self, message: str, chinese: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason
        add_chinese(self, chinese)
