"""Pickling for the result classes that are written in Python."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

_T = TypeVar("_T")


def public_dataclass(module: str) -> Callable[[type[_T]], type[_T]]:
    """Makes a dataclass pickle as a call of its constructor, under its name in the public `module`."""

    def decorate(cls: type[_T]) -> type[_T]:
        def reduce(self: Any) -> tuple[object, ...]:
            return cls, tuple(getattr(self, each.name) for each in fields(self))

        cls.__module__ = module
        cls.__reduce__ = reduce  # type: ignore[method-assign]
        return cls

    return decorate
