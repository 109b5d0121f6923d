// Takes the folder of the packages, and then options for pytest.

import { basename } from "node:path";
import { loadPyodide } from "pyodide";

const [packages, ...options] = process.argv.slice(2);
const python = await loadPyodide();
// With the folder around it, so that an option may name ../scripts.
python.mountNodeFS("/around", "..");
python.globals.set("repository", `/around/${basename(process.cwd())}`);
python.mountNodeFS("/packages", packages);
python.globals.set("options", python.toPy(options));
process.exitCode = python.runPython(`
import os, sys
os.chdir(repository)
sys.dont_write_bytecode = True
sys.path[:0] = ["/packages", f"{repository}/tests/browser"]
import pytest
plugins = ["-p", "pyodide_skips", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
int(pytest.main(["-q", "-o", "addopts=", "--capture=sys", *plugins, *options]))
`);
