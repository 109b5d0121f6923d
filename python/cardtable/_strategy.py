"""A solved game as a bot, and as a file."""

from __future__ import annotations

import io
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ._core.bots import Solution
from ._core.zhajinhua import Action, Betting, Rules, View

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = 2
MOST_GAME_BYTES = 100_000


class Strategy:
    """How to play both seats of a game for two, from `equilibrium` or `Strategy.load`. It is a bot.

    It needs enough chips, and its own `.rules` and `.betting`; it ignores a table's `bonus`. In a position
    that its own play never reaches, it takes the best reply to an opponent who errs now and then. Its
    figures are counted over every deal, in single precision.
    """

    __module__ = "cardtable.bots"

    def __init__(self, solution: Solution) -> None:
        if not isinstance(solution, Solution):
            raise TypeError("a Strategy comes from equilibrium() or Strategy.load()")
        self._solution = solution

    @property
    def value(self) -> float:
        """The first player's gain in antes a hand, when both play this way."""
        return self._solution.value

    @property
    def exploitability(self) -> float:
        """What a best response gains against it in antes a hand, as the mean of both seats."""
        return self._solution.exploitability

    @property
    def rules(self) -> Rules:
        """The `Rules` that it was solved for."""
        return self._solution.rules

    @property
    def betting(self) -> Betting:
        """The `Betting` that it was solved for."""
        return self._solution.betting

    def __call__(self, view: View) -> Action:
        return self._solution.choose(view)

    def probabilities(self, view: View) -> dict[Action, float]:
        """Return how often it takes each action, given the view of the player in turn."""
        return dict(self._solution.probabilities(view))

    def plot(self) -> Figure:
        """Chart which hands look, fold, bet and bluff at the commonest decisions. Needs `cardtable[plot]`."""
        from ._display.strategy_plot import plot_strategy

        return plot_strategy(self._solution)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the strategy to a file that `Strategy.load` reads, in this release and every later one.

        It is a zip. `game.json` holds "format": 2, the rules, the betting and the horizon, and `weights`
        holds little-endian 32-bit floats. A file of format 1 gets its missing moves as it loads.
        """
        Path(path).write_bytes(self._to_bytes())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Strategy:
        """Read a saved strategy. This runs no code from the file, and refuses a damaged one."""
        with Path(path).open("rb") as file:
            # A zip is read from its end, which a pipe does not allow.
            return cls._from_file(file) if file.seekable() else cls._from_bytes(file.read())

    def _to_bytes(self) -> bytes:
        import zipfile

        game = {"format": FORMAT, "rules": self.rules.to_dict(), "betting": self.betting.to_dict()}
        game["horizon"] = self._solution.horizon
        parts = {
            "game.json": json.dumps(game).encode(),
            "weights": self._solution.weights().astype("<f4").tobytes(),
        }
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                # With no date, equal strategies make equal files.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
        return file.getvalue()

    @classmethod
    def _from_bytes(cls, saved: bytes) -> Strategy:
        return cls._from_file(io.BytesIO(saved))

    @classmethod
    def _from_file(cls, file: BinaryIO) -> Strategy:
        import zipfile
        import zlib

        import numpy as np

        damage = (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            OverflowError,
            KeyError,
            RuntimeError,
            TypeError,
            ValueError,
        )

        def read(name: str, size: int) -> bytearray:
            # `zipfile` unpacks bzip2 and LZMA with no limit on the size.
            if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(f"its {name} is packed by another method than deflate")
            if archive.getinfo(name).file_size != size:
                raise ValueError(f"its {name} has another size than the game needs")
            content = bytearray()
            with archive.open(name) as part:
                while block := part.read(1 << 20):
                    content += block
            return content

        try:
            with zipfile.ZipFile(file) as archive:
                game = json.loads(
                    read("game.json", min(archive.getinfo("game.json").file_size, MOST_GAME_BYTES))
                )
                if game["format"] <= FORMAT:
                    rules, betting = Rules(**game["rules"]), Betting(**game["betting"])
                    horizon, is_complete = game.get("horizon"), game["format"] > 1
                    weights = np.frombuffer(
                        read("weights", 4 * Solution.size(rules, betting, horizon)), "<f4"
                    )
                    return cls(
                        Solution.restore(
                            rules, betting, horizon, weights.astype(np.float32, copy=False), is_complete
                        )
                    )
        except damage as error:
            raise ValueError(
                f"this is no saved strategy, or a damaged one: {str(error) or type(error).__name__}"
            ) from None
        raise ValueError(f"this strategy has format {game['format']!r:.20}, which needs a newer cardtable")

    def __reduce__(self) -> tuple[Any, ...]:
        return Strategy._from_bytes, (self._to_bytes(),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Strategy):
            return NotImplemented
        return self._figures() == other._figures() and bool(
            (self._solution.weights() == other._solution.weights()).all()
        )

    def _figures(self) -> tuple[object, ...]:
        return self.value, self.exploitability, self.rules, self.betting, self._solution.horizon

    def __hash__(self) -> int:
        return hash(self._figures())

    def __repr__(self) -> str:
        return f"<Strategy: value {self.value:+.4f}, exploitability {self.exploitability:.2g}>"
