"""The 24 game and Zha Jin Hua, in place of the two scripts `twentyfour.py` and `zhajinhua.py`.

>>> twentyfour("2484")
'24点结果 = (2+4)*(8-4)'

`cardtable.game24` has an exact solver, a checker and a puzzle maker, `cardtable.zhajinhua` the
whole card game with exact odds, and `cardtable.bots` opponents for it. `set_language("zh")` turns
whatever is drawn or played Chinese.
"""

from . import _package
from ._core import __version__ as __version__
from ._core.classic import (
    baozi,
    change,
    danzi,
    duizi,
    evaluate,
    shunzi,
    simlar_colour_shunzi,
    twentyfour,
    weights,
    winners,
)

__all__ = [
    "baozi",
    "change",
    "create_card",
    "danzi",
    "deal",
    "duizi",
    "evaluate",
    "fapai",
    "list_card",
    "list_colour",
    "list_num",
    "list_user",
    "shunzi",
    "simlar_colour_shunzi",
    "twentyfour",
    "weights",
    "winners",
]

list_colour: list[str] = ["♥", "♣", "♠", "♦"]
list_num: list[int | str] = [*range(2, 11), *"JQKA"]
list_user: list[str] = ["张三", "李四", "王五", "赵六"]
list_card: list[str] = []
# Whoever fetches one of these gets it from a dealer that is bound to their own globals.
create_card, fapai, deal = _package.DEALER.create_card, _package.DEALER.fapai, _package.DEALER.deal
_package.install(__name__)


__dir__ = _package.public_names(globals(), "bots", "game24", "set_language", "zhajinhua")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._language import set_language as set_language


def __getattr__(name: str) -> object:
    # These load on first use, to keep `import cardtable` quick.
    from importlib import import_module

    if name in ("bots", "game24", "zhajinhua"):
        return import_module(f".{name}", __name__)
    if name == "set_language":
        return import_module("._language", __name__).set_language
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
