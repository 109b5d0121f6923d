"""Both games, played through `input()` in a terminal or a notebook."""
