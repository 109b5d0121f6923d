"""`IllegalAction`."""


class IllegalAction(ValueError):
    """A move that the table refuses. The message, and `.chinese`, say why and what may be done."""

    __module__ = "cardtable.zhajinhua"

    def __init__(self, message: str, chinese: str = "") -> None:
        super().__init__(message)
        self.chinese = chinese
