from . import classic as classic

__all__ = ["__version__", "classic"]

__version__: str
