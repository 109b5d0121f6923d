"""How results look: drawings, HTML tables, plots and progress bars. Nothing here imports a result class."""
