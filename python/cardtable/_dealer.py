"""One dealer for each file that fetches `create_card` or `fapai`, and how it reaches another process."""

import sys
from _weakref import ref  # `weakref` would load several other modules.

from ._core import classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

LISTS = "list_card", "list_colour", "list_num", "list_user"
# The lists that `cardtable` holds or has held under each name. The extension reads this.
exported_lists: dict[str, list[object]] = {name: [] for name in LISTS}
# By the `id` of their files' globals.
_dealers: "dict[int, ref[Dealer]]" = {}
_PICKLE_FORMAT = 1


def own_lists(script: "dict[str, Any]") -> "dict[str, Any]":
    """The lists among a file's globals that did not come from `cardtable`."""
    held = {name: script[name] for name in LISTS if name in script}
    return {name: own for name, own in held.items() if all(own is not each for each in exported_lists[name])}


class _PackageDealer(classic.Dealer):
    """Pickles as `cardtable` itself, so that its functions pickle as the public names."""

    def __reduce__(self) -> tuple[object, ...]:
        return __import__, ("cardtable",)


class Dealer(_PackageDealer):
    """Deals from the lists of the file that imported it."""

    def __init__(self, script: "dict[str, Any]") -> None:
        # Each is made once, so that `fapai is cardtable.fapai`. `deal` takes no list from the script.
        functions = {
            "create_card": self.create_card,
            "fapai": self.fapai,
            "deal": _PackageDealer(script).deal,
        }
        for function in functions.values():
            function.__module__ = "cardtable"
        vars(self).update(functions)
        self._end_of_import: object = None

    def __reduce__(self) -> tuple[object, ...]:
        """Travels as a `def` would: by its module's name, or with its globals where it has to."""
        if not _dealers_in(self.script):
            return super().__reduce__()
        own, module = own_lists(self.script), self.module_name()
        # cloudpickle's workers do not run the main script, and its functions carry their globals to them.
        by_cloudpickle = "cloudpickle" in sys._getframe(1).f_globals.get("__name__", "")
        if module is None or (module == "__main__" and by_cloudpickle):
            module, own = None, {name: getattr(__import__("cardtable"), name) for name in LISTS} | own
            if (random := self.script.get("random")) and random is not sys.modules.get("random"):
                own["random"] = random
        else:
            # For a worker that lacks the module, as a notebook's spawned one does. It has its own deck.
            own.pop("list_card", None)
        views = type(own.keys()), type(own.values())
        carried = {name: [*value] if isinstance(value, views) else value for name, value in own.items()}
        return _restore, (_PICKLE_FORMAT, module, carried)

    def module_name(self) -> str | None:
        """The name of the imported module that holds this dealer, if there is one."""
        name = self.script.get("__name__")
        is_imported = isinstance(name, str) and self in _dealers_in(
            getattr(sys.modules.get(name), "__dict__", {})
        )
        return name if is_imported else None


def _dealers_in(script: "dict[str, Any]") -> list[Dealer]:
    owners = [getattr(script.get(name), "__self__", None) for name in ("create_card", "fapai")]
    return [owner for owner in owners if isinstance(owner, Dealer)]


def _restore(pickle_format: int, module: str | None, carried: "dict[str, Any]") -> Dealer:
    from importlib import import_module

    if pickle_format != _PICKLE_FORMAT:
        raise ValueError(f"this pickle has format {pickle_format}, which needs a newer cardtable")
    try:
        if module and (held := _dealers_in(vars(import_module(module)))):
            return held[0]
    except ModuleNotFoundError:
        pass
    dealer = Dealer(carried)
    dealer.has_made_deck = True
    carried["fapai"] = dealer.fapai
    return dealer


def dealer_of(fetcher: "FrameType") -> Dealer:
    script = fetcher.f_globals
    key = id(script)
    known = _dealers.get(key)
    if known and (dealer := known()):
        return dealer
    dealer = Dealer(script)
    _dealers[key] = ref(dealer, lambda _: _dealers.pop(key, None))
    # A module's code is freed when it has run, just before `from game import *` copies its lists.
    if fetcher.f_code.co_name == "<module>":
        lent = dealer.lent_lists
        dealer._end_of_import = ref(fetcher.f_code, lambda _: lent.extend(own_lists(script).values()))
    return dealer


def dealers_in_reach(callers: "dict[str, Any]") -> list[Dealer]:
    """The dealers of the calling code and of imported modules. The scorers accept their decks' cards."""
    living = (known() for known in [*_dealers.values()])
    return _dealers_in(callers) + [dealer for dealer in living if dealer and dealer.module_name()]
