"""Reads the games in a file, as people and programs save them."""

from .games import read_games

__all__ = ["read_games"]
