"""Makes one `Dealer` for each importing file, and pickles it for worker processes."""

import sys
from _weakref import ref  # `weakref` would load several other modules.

from ._core import classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    _Names = dict[str, Any]

FUNCTIONS = "create_card", "fapai", "deal"
LISTS = "list_card", "list_colour", "list_num", "list_user"
_PICKLE_FORMAT = 2
_BLANK_MEMORY: "_Names" = {"made": (), "kept": (), "left": None}
# What the dealers remember of `cardtable.list_card`.
shared_memory = _BLANK_MEMORY.copy()
# The lists that `cardtable` starts with, and copies that nobody edits.
first_lists: "_Names" = {}
usual_lists: "_Names" = {}
# By the `id` of their files' globals.
_dealers: "dict[int, ref[Dealer]]" = {}
# In a worker that lacks the script: a `list_card` and its memory, by its kept cards.
_decks_in_play: "dict[str, tuple[object, _Names]]" = {}


class Dealer(classic.Dealer):
    """Deals from the lists of the file that imported it."""

    def __init__(self, script: "_Names", memory: "_Names") -> None:
        # Each is made once, so that `fapai is cardtable.fapai`.
        for name in FUNCTIONS:
            vars(self)[name] = function = getattr(self, name)
            function.__module__ = "cardtable"
        # The file may have imported one of these before it had a dealer to note that.
        self.replaced.update(first_lists)
        # Own lists that the file gave to the package, as in `cardtable.list_user = list_user`.
        self._lent: _Names = {}

    def is_in_script(self) -> bool:
        """Whether the file holds one of the functions: bare under any name, or decorated under its own."""
        functions = {id(self.create_card), id(self.fapai), id(self.deal)}
        return not functions.isdisjoint(map(id, self.script.values())) or self in _dealers_in(self.script)

    def own_lists(self) -> "_Names":
        """The file's lists, but for those that it only imported from `cardtable`."""
        own = {name: self.script[name] for name in LISTS if name in self.script}
        for name, items in [*_shared_lists().items(), *self.replaced.items()]:
            if name in own and own[name] is items:
                del own[name]
        return own

    def note_replacement(self, name: str, old: object, new: object) -> None:
        """`cardtable` is given a new list. If the file holds the old one, it imported or lent it."""
        held = self.script.get(name)
        if held is old and held is not self._lent.get(name):
            self.replaced[name] = held
        elif held is new and held is not self.replaced.get(name):
            self._lent[name] = held

    def module_name(self) -> str | None:
        """The name of the imported module that this dealer belongs to, if there is one."""
        name = self.script.get("__name__")
        module = sys.modules.get(name) if isinstance(name, str) else None
        return name if _dealer_of_module(module) is self else None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles by its module's name, and with its lists for a worker that lacks the module."""
        import pickle

        if not self.is_imported():
            # The empty name stands for a module that every worker lacks.
            lists = self._lists_to_send(with_shared_deck=False)
            if not lists:
                return __import__, ("cardtable",)
            return _restore, (_PICKLE_FORMAT, "", dict(shared_memory), lists)
        by_cloudpickle = "cloudpickle" in sys._getframe(1).f_globals.get("__name__", "")
        module, lists = self.module_name(), self._lists_to_send(with_shared_deck=by_cloudpickle)
        memory = dict(self.memory if "list_card" in self.own_lists() else shared_memory)
        # cloudpickle's workers do not run the main script, and its functions carry their globals to them.
        if module is None or (by_cloudpickle and module == "__main__"):
            if self.script.get("random") is not sys.modules.get("random"):
                lists["random"] = self.script.get("random")
            return _restore, (_PICKLE_FORMAT, None, memory, lists)
        try:
            pickle.dumps(lists)
        except Exception:
            return _restore, (_PICKLE_FORMAT, module, _BLANK_MEMORY, None)
        return _restore, (_PICKLE_FORMAT, module, memory, lists)

    def _lists_to_send(self, with_shared_deck: bool) -> "_Names":
        """The file's own lists, and those of `cardtable` that were edited."""
        shared = _shared_lists()
        lists = {name: items for name, items in shared.items() if not _is_usual(name, items)}
        if self.kept_cards():
            lists["list_card"] = shared["list_card"]
        elif not with_shared_deck:
            # A pool's initializer fills the worker's own `cardtable.list_card`.
            lists.pop("list_card", None)
        if self.is_imported():
            lists |= self.own_lists()
        views = type(lists.keys()), type(lists.values())
        return {name: list(items) if isinstance(items, views) else items for name, items in lists.items()}


def _shared_lists() -> "_Names":
    return {name: getattr(sys.modules["cardtable"], name) for name in LISTS}


def _is_usual(name: str, items: object) -> bool:
    return type(items) is list and items == usual_lists[name]


def _restore(pickle_format: int, module: str | None, memory: "_Names", lists: "_Names | None") -> Dealer:
    """The dealer of `module`; failing that, a dealer of `lists`."""
    from importlib import import_module

    if pickle_format > _PICKLE_FORMAT:
        raise ValueError(f"this pickle has format {pickle_format}, which needs a newer cardtable")
    try:
        if module and (dealer := _dealer_of_module(import_module(module))):
            return dealer
    except ModuleNotFoundError:
        pass
    if lists is None:
        raise ValueError(f"this process lacks the script {module}, and its lists cannot be pickled")
    if pickle_format == 1:
        # It has no memory, and holds the names of the imported functions in that place.
        memory = _BLANK_MEMORY | {"made": _stand_in(lists, _BLANK_MEMORY).deck()}
    if module is not None and "list_card" in lists:
        # A worker's deck must outlast a task. `cardtable.list_card` serves, if it keeps the same cards.
        kept, brought = _stand_in(lists, memory).kept_cards(), lists.pop("list_card")
        if kept != _stand_in({}, _BLANK_MEMORY).kept_cards():
            lists["list_card"], memory = _decks_in_play.setdefault(repr(kept), (brought, memory))
    return _stand_in(lists, memory)


def _stand_in(lists: "_Names", memory: "_Names") -> Dealer:
    """The dealer of a script that holds these lists, and has imported it."""
    dealer = Dealer(dict(lists), memory)
    dealer.script["deal"] = dealer.deal
    return dealer


def dealer_of(script: "_Names") -> Dealer:
    key = id(script)
    known = _dealers.get(key)
    if known and (dealer := known()):
        return dealer
    dealer = Dealer(script, _BLANK_MEMORY.copy())
    _dealers[key] = ref(dealer, lambda _: _dealers.pop(key, None))
    return dealer


def living_dealers() -> list[Dealer]:
    return [dealer for known in list(_dealers.values()) if (dealer := known())]


def dealer_behind(function: object) -> Dealer | None:
    owner = getattr(function, "__self__", None) if type(function) is type(len) else None
    return owner if isinstance(owner, Dealer) else None


def _dealers_in(script: "_Names") -> "Iterator[Dealer]":
    """The dealers whose functions a file holds under their own names, perhaps decorated."""
    functions = (_unwrapped(script[name]) for name in FUNCTIONS if name in script)
    return filter(None, map(dealer_behind, functions))


def _unwrapped(function: object) -> object:
    """As `inspect.unwrap`, which takes long to import."""
    for _ in range(10):
        function = getattr(function, "__wrapped__", function)
    return function


def _dealer_of_module(module: object) -> Dealer | None:
    names = getattr(module, "__dict__", {})
    for dealer in filter(None, [*_dealers_in(names), *map(dealer_behind, list(names.values()))]):
        # The module may also hold a dealer that it imported from another script.
        if dealer.script.get("__name__") == names.get("__name__"):
            return dealer
    return None


def is_in_an_edited_deck(card: str) -> bool:
    """Whether the dealer of the calling file, of an imported module or of `cardtable` makes this card."""
    of_caller = _dealers_in(sys._getframe(1).f_globals)
    of_modules = (dealer for dealer in living_dealers() if dealer.module_name())
    return any(card in dealer.deck() for dealers in (of_caller, of_modules) for dealer in dealers)
