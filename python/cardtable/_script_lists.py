"""Tells the lists that a script imported from us from those that it made itself, and whose call it is."""

import sys

# Neither `typing` nor `types` is imported, so that `import cardtable` loads nothing else.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
else:
    ModuleType = type(sys)

NAMES = "list_card", "list_colour", "list_num", "list_user"
# Each list that `cardtable` holds or has held under a name. The extension reads this.
EXPORTED: dict[str, list[object]] = {name: [] for name in NAMES}
DEALERS = "create_card", "fapai"
# The `__name__` of all code that has fetched a dealer from `cardtable` itself. The extension reads this.
IMPORTERS: set[str | None] = set()


def _note_export(name: str, value: object) -> None:
    # A list that only we hold is in no script's globals, and may go. The new one shows its count.
    lists = EXPORTED[name] = [*(each for each in EXPORTED[name] if each is not value), []]
    counts = [sys.getrefcount(each) for each in lists]
    EXPORTED[name] = [*(each for each, count in zip(lists, counts, strict=True) if count > counts[-1]), value]


def _own_lists(theirs: dict[str, object]) -> list[str]:
    return [
        name for name in NAMES if name in theirs and all(theirs[name] is not each for each in EXPORTED[name])
    ]


def lender(callers: dict[str, object]) -> dict[str, object] | None:
    """The globals of the script that a caller has its dealer from, as in `import game; game.fapai()`."""
    from ._core import classic

    modules = [sys.modules[name] for name in [*IMPORTERS] if name in sys.modules]
    scripts = [
        module
        for module in modules
        if any(vars(module).get(name) is getattr(classic, name) for name in DEALERS)
    ]
    held = {*map(id, [*callers.values()])}
    if any(id(getattr(classic, name)) in held for name in DEALERS):
        # It came by `from game import ...`, which may have brought the script's lists too.
        known = [
            each for each in scripts if any(id(vars(each)[name]) in held for name in _own_lists(vars(each)))
        ]
        scripts = known or scripts
    else:
        scripts = [
            script
            for script in scripts
            if id(script) in held or id(sys.modules.get(script.__name__.partition(".")[0], script)) in held
        ]
    if not any(_own_lists(vars(script)) for script in scripts):
        return None
    if len(scripts) > 1:
        names = " or ".join(sorted(script.__name__ for script in scripts))
        raise ValueError(f"this could deal from the lists of {names}: deal in a function of the one you mean")
    return vars(scripts[0])


def _dealer(name: str) -> property:
    def fetch(package: ModuleType) -> object:
        IMPORTERS.add(sys._getframe(1).f_globals.get("__name__"))
        return vars(package)[name]

    return property(fetch, lambda package, value: vars(package).update({name: value}))


class Package(ModuleType):
    """The class of the module `cardtable`."""

    create_card, fapai = map(_dealer, DEALERS)

    def __setattr__(self, name: str, value: object) -> None:
        if name in EXPORTED:
            _note_export(name, value)
        super().__setattr__(name, value)

    @property
    def __all__(self) -> list[str]:
        """The public names, less the importer's own lists, which `import *` would overwrite in silence."""
        own = _own_lists(sys._getframe(1).f_globals)
        return [name for name in vars(self)["__all__"] if name not in own]

    def __reduce__(self) -> tuple[object, ...]:
        # cloudpickle sends a plain module by name, and would not know this class.
        return __import__, (self.__name__,)


def watch(module_name: str) -> None:
    module = sys.modules[module_name]
    module.__class__ = Package
    for name in NAMES:
        _note_export(name, getattr(module, name))
