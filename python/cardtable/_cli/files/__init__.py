"""Reads the games in a file, as people and programs save them."""

from .games import Game, Games, read_games

__all__ = ["Game", "Games", "read_games"]
