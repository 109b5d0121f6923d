"""`IllegalAction`."""


class IllegalAction(ValueError):
    """A move that the table refuses. The message, and `.chinese`, say why and what may be done.

    `.reason` is a short code that never changes, such as "not_your_turn", or "unreadable" for mere chat.
    """

    __module__ = "cardtable.zhajinhua"

    def __init__(self, message: str, chinese: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.chinese, self.reason = chinese, reason
