"""A table in a group chat, which is saved after every action.

Give `Room` your chat library's `send(to, text)`, where `to` is a player, or None for the group. Call
`on_timeout` when the player in turn has been silent for too long. Players see and type each other's names,
so seat them by nickname, and keep your own dict from account to nickname.
"""

import json
from collections.abc import Callable
from pathlib import Path

from cardtable.zhajinhua import IllegalAction, Table


class Room:
    def __init__(self, file: str, players: list[str], send: Callable[[str | None, str], object]) -> None:
        self.file, self.send = Path(file), send
        if self.file.exists():
            # After a restart, the evening goes on where it was.
            self.table = Table.from_dict(json.loads(self.file.read_bytes()))
        else:
            self.table = Table(players)

    def on_message(self, player: str, text: str) -> None:
        text = text.strip()
        if text == "下一局" and player not in self.table.chips:
            return
        try:
            news = self.act(player, text)
        except IllegalAction as error:
            if error.reason != "unreadable":
                self.send(player, error.chinese)
            return
        self.save()
        self.send(None, "\n".join([*news, self.table.view().chinese]))
        for name in self.table.chips:
            if self.table.turn is None or name in (player, self.table.turn):
                self.send(name, self.table.view(name).chinese)

    def act(self, player: str, text: str) -> list[str]:
        """Does what the player typed, and returns the lines for the group."""
        table = self.table
        if text == "上桌":
            table.join(player, 1000)
            return [f"{player} 上桌"]
        if text == "补码":
            table.add_chips(player, 1000)
            return [f"{player} 补码"]
        if text == "下桌":
            told = len(table.view().history)
            chips = table.leave(player)
            events = table.view().history[told:]
            return [f"{player} 带走 {chips}", *(event.chinese for event in events)]
        if text == "战绩":
            return ["，".join(f"{name} {gain:+}" for name, gain in table.totals.items())]
        if text == "下一局":
            table.next_hand()
            return [event.chinese for event in table.view().history]
        return [event.chinese for event in table.play(text, player)]

    def save(self) -> None:
        # Renamed into place, so that a crash leaves no half of a record.
        draft = self.file.with_suffix(".draft")
        draft.write_text(json.dumps(self.table.to_dict()))
        draft.replace(self.file)

    def on_timeout(self) -> None:
        if self.table.turn is not None:
            self.on_message(self.table.turn, "弃牌")
