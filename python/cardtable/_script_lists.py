"""Tells the lists that a script imported from us from those that it made itself."""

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


def _note_export(name: str, value: object) -> None:
    # A list that only we hold is in no script's globals, and may go. The new one shows its count.
    lists = EXPORTED[name] = [*(each for each in EXPORTED[name] if each is not value), []]
    counts = [sys.getrefcount(each) for each in lists]
    EXPORTED[name] = [*(each for each, count in zip(lists, counts, strict=True) if count > counts[-1]), value]


class Package(ModuleType):
    """The class of the module `cardtable`."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in EXPORTED:
            _note_export(name, value)
        super().__setattr__(name, value)

    @property
    def __all__(self) -> list[str]:
        """The public names, less the importer's own lists, which `import *` would overwrite in silence."""
        theirs = sys._getframe(1).f_globals
        own = [
            name
            for name in NAMES
            if name in theirs and all(theirs[name] is not each for each in EXPORTED[name])
        ]
        return [name for name in vars(self)["__all__"] if name not in own]

    def __reduce__(self) -> tuple[object, ...]:
        # cloudpickle sends a plain module by name, and would not know this class.
        return __import__, (self.__name__,)


def watch(module_name: str) -> None:
    module = sys.modules[module_name]
    module.__class__ = Package
    for name in NAMES:
        _note_export(name, getattr(module, name))
