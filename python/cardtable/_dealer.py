"""Makes one `Dealer` for each importing file, and pickles it for worker processes."""

import sys
from _weakref import ref  # `weakref` would load several other modules.

from ._core import classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

FUNCTIONS = "create_card", "fapai", "deal"
LISTS = "list_card", "list_colour", "list_num", "list_user"
# The lists that `cardtable` holds or has held under each name. The extension reads this.
exported_lists: dict[str, list[object]] = {name: [] for name in LISTS}
# Copies of the lists as `cardtable` starts with them.
usual_lists: dict[str, list[object]] = {}
# By the `id` of their files' globals.
_dealers: "dict[int, ref[Dealer]]" = {}
_PICKLE_FORMAT = 1


def own_lists(script: "dict[str, Any]") -> "dict[str, Any]":
    """The lists among a file's globals that did not come from `cardtable`."""
    held = {name: script[name] for name in LISTS if name in script}
    return {name: own for name, own in held.items() if all(own is not each for each in exported_lists[name])}


class Dealer(classic.Dealer):
    """Deals from the lists of the file that imported it."""

    def __init__(self, script: "dict[str, Any]") -> None:
        # Each is made once, so that `fapai is cardtable.fapai`.
        for name in FUNCTIONS:
            vars(self)[name] = function = getattr(self, name)
            function.__module__ = "cardtable"
        self._end_of_import: object = None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles by its module's name if a worker can import that, and otherwise with the script's lists."""
        import pickle

        held = [name for name in FUNCTIONS if _dealer_behind(self.script.get(name))]
        if not held:
            return __import__, ("cardtable",)
        lists, module = own_lists(self.script), self.module_name()
        # cloudpickle's workers do not run the main script, and its functions carry their globals to them.
        by_cloudpickle = "cloudpickle" in sys._getframe(1).f_globals.get("__name__", "")
        if by_cloudpickle and module in (None, "__main__"):
            module, lists = None, _edited_package_lists() | lists
        views = type(lists.keys()), type(lists.values())
        lists = {name: [*value] if isinstance(value, views) else value for name, value in lists.items()}
        if module is None:
            if (random := self.script.get("random")) and random is not sys.modules.get("random"):
                lists["random"] = random
            return _restore, (_PICKLE_FORMAT, None, held, lists)
        # The lists serve only a worker that lacks the module, as a notebook's spawned worker does. That
        # worker deals from its own `cardtable.list_card`.
        lists.pop("list_card", None)
        try:
            pickle.dumps(lists)
        except Exception:
            return _restore, (_PICKLE_FORMAT, module, held, None)
        return _restore, (_PICKLE_FORMAT, module, held, lists)

    def module_name(self) -> str | None:
        """The name of the imported module that holds this dealer, if there is one."""
        name = self.script.get("__name__")
        module = sys.modules.get(name) if isinstance(name, str) else None
        return name if self in _dealers_in(getattr(module, "__dict__", {})) else None


def _edited_package_lists() -> "dict[str, Any]":
    present = {name: getattr(__import__("cardtable"), name) for name in LISTS}
    return {name: own for name, own in present.items() if type(own) is not list or own != usual_lists[name]}


def _dealer_behind(function: object) -> Dealer | None:
    """The dealer of one of its functions, perhaps inside decorators that use `functools.wraps`."""
    for _ in range(10):
        if isinstance(owner := getattr(function, "__self__", None), Dealer):
            return owner
        function = getattr(function, "__wrapped__", None)
    return None


def _dealers_in(script: "dict[str, Any]") -> list[Dealer]:
    return [dealer for name in FUNCTIONS if (dealer := _dealer_behind(script.get(name)))]


def _restore(
    pickle_format: int, module: str | None, held: list[str], lists: "dict[str, Any] | None"
) -> Dealer:
    """The dealer of `module`; failing that, a dealer of `lists` whose script holds the names `held`."""
    from importlib import import_module

    if pickle_format != _PICKLE_FORMAT:
        raise ValueError(f"this pickle has format {pickle_format}, which needs a newer cardtable")
    try:
        script = vars(import_module(module)) if module else {}
    except ModuleNotFoundError:
        script = {}
    for dealer in _dealers_in(script):
        # The module may also hold a dealer that it imported from another script.
        if dealer.script.get("__name__") == script["__name__"]:
            return dealer
    if lists is None:
        raise ValueError(f"this process lacks the script {module}, and its lists cannot be pickled")
    dealer = Dealer(lists)
    dealer.has_made_deck = True
    lists.update({name: getattr(dealer, name) for name in held})
    return dealer


def dealer_of(fetcher: "FrameType") -> Dealer:
    script = fetcher.f_globals
    key = id(script)
    known = _dealers.get(key)
    if known and (dealer := known()):
        return dealer
    dealer = Dealer(script)
    _dealers[key] = ref(dealer, lambda _: _dealers.pop(key, None))
    # `from game import *` copies the script's lists, and those copies must not pass for the second file's
    # own. So the lists are noted just before that, when the script has run and its code is freed.
    if fetcher.f_code.co_name == "<module>":
        noted = dealer.lists_at_import
        dealer._end_of_import = ref(fetcher.f_code, lambda _: noted.extend(own_lists(script).values()))
    return dealer


def dealers_in_reach(callers: "dict[str, Any]") -> list[Dealer]:
    """The dealers of the calling code and of imported modules. The scorers accept their decks' cards."""
    living = (known() for known in [*_dealers.values()])
    return _dealers_in(callers) + [dealer for dealer in living if dealer and dealer.module_name()]
