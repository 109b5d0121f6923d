"""The face of each game that is played by clicking. `static/` draws the scenes that these modules make."""
