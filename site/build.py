"""Writes the static site into dist/site. `make site` first builds the wheel, and installs the tools."""

import shutil

import games
import manual
import notebooks
import runtime
from places import OUTPUT, WORK

# JupyterLite loses its settings when it builds over an earlier build, and then asks a CDN.
for folder in OUTPUT, WORK:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

wheels = runtime.fetch_wheels(WORK / "wheels")
manual.build(wheels)
notebooks.build(has_charts="matplotlib" in wheels)
runtime.install(wheels)
games.build(wheels["cardtable"])
# GitHub Pages would otherwise leave out the folders whose names start with an underscore.
(OUTPUT / ".nojekyll").touch()
print(f"The site is in {OUTPUT}. To open it: python -m http.server --directory {OUTPUT}")
