"""Loads the two original scripts from a folder, without running their closing code."""

import ast
import contextlib
import io
import runpy
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any


def load(folder: Path) -> SimpleNamespace:
    """The scripts' globals and sources.

    `closing_code` is the top-level code that plays a round of Zha Jin Hua, and `weights` is the body of
    its scoring loop as a function.
    """
    statements = ast.parse((folder / "zhajinhua.py").read_text(encoding="utf-8")).body
    first_call = next(at for at, statement in enumerate(statements) if isinstance(statement, ast.Expr))
    loop = next(statement for statement in statements if isinstance(statement, ast.For))
    # The loop's first line fetches the hand, and its last one stores the result.
    [weights] = ast.parse("def weights(list): return result").body
    weights.body[:0] = loop.body[1:-1]

    names: dict[str, Any] = {}
    exec(_compile([*statements[:first_call], weights]), names)
    closing_code = _compile(statements[first_call:])

    def play_round() -> None:
        names["list_card"].clear()
        with contextlib.redirect_stdout(io.StringIO()):
            exec(closing_code, names)

    twentyfour = runpy.run_path(str(folder / "twentyfour.py"))["twentyfour"]
    *solver, _demo = ast.parse((folder / "twentyfour.py").read_text(encoding="utf-8")).body
    return SimpleNamespace(
        **names,
        twentyfour=twentyfour,
        closing_code=closing_code,
        play_round=play_round,
        twentyfour_source=_source(solver),
        card_source=_source(statements[:first_call]),
        closing_source=_source(statements[first_call:]),
    )


def _source(statements: list[ast.stmt]) -> str:
    return ast.unparse(ast.Module(statements, []))


def _compile(statements: list[ast.stmt]) -> CodeType:
    return compile(ast.fix_missing_locations(ast.Module(statements, [])), "zhajinhua.py", "exec")
