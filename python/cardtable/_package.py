"""The class of the module `cardtable`, which hands each file its own dealer."""

import sys

from ._dealer import FUNCTIONS, LISTS, dealer_behind, dealer_of, first_lists, living_dealers, usual_lists

# Neither `typing` nor `types` is imported, so that `import cardtable` loads nothing else.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

# The package's own dealer.
DEALER = dealer_of(vars(sys.modules["cardtable"]))


def _bound_to_fetcher(name: str) -> property:
    unbound = getattr(DEALER, name)

    def fetch(package: ModuleType) -> object:
        stored = package.__dict__[name]
        # The user has put something else there, as `mock.patch` does.
        if stored is not unbound:
            return stored
        try:
            fetcher = sys._getframe(1)
        except ValueError:  # No Python code runs on this thread.
            return stored
        return dealer_of(fetcher.f_globals).__dict__[name]

    def store(package: ModuleType, value: object) -> None:
        # To undo a patch, a test puts back the bound function that it fetched.
        dealer = dealer_behind(value)
        is_put_back = dealer is not None and value is getattr(dealer, name)
        vars(package)[name] = unbound if is_put_back else value

    return property(fetch, store)


class Package(ModuleType):
    create_card, fapai, deal = map(_bound_to_fetcher, FUNCTIONS)

    def __setattr__(self, name: str, value: object) -> None:
        if name in LISTS:
            for dealer in living_dealers():
                dealer.note_replacement(name, vars(self).get(name), value)
        super().__setattr__(name, value)

    @property
    def __all__(self) -> list[str]:
        """The public names, less the importer's own lists, which `import *` would overwrite in silence."""
        own = dealer_of(sys._getframe(1).f_globals).own_lists()
        return [name for name in vars(self)["__all__"] if name not in own]

    def __reduce__(self) -> tuple[object, ...]:
        # cloudpickle sends a plain module by name, and would not know this class.
        return __import__, (self.__name__,)


def public_names(names: "dict[str, Any]", *more: str) -> "Callable[[], list[str]]":
    """A `__dir__` for the module with these globals, so that tab completion offers none of its imports."""
    return lambda: [*names["__all__"], *more, *(name for name in names if name.startswith("__"))]


def install(module_name: str) -> None:
    module = sys.modules[module_name]
    module.__class__ = Package
    for name in LISTS:
        first_lists[name] = getattr(module, name)
        usual_lists[name] = [*getattr(module, name)]
