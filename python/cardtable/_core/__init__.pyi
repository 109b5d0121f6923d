from . import bots as bots
from . import classic as classic
from . import game24 as game24
from . import zhajinhua as zhajinhua

__all__ = ["__version__", "bots", "classic", "game24", "zhajinhua"]

__version__: str
