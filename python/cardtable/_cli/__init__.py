"""The command line: runs a command, and turns what goes wrong into an exit code."""

import errno
import gc
import os
import sys
from importlib import import_module

from .._errors import in_users_language
from .._language import is_chinese, language, speaking
from .arguments import language_in, parse
from .output import complain, make_room_for_chinese, prepare_streams
from .words import say

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main() -> int:
    prepare_streams()
    try:
        lang = language(language_in(sys.argv[1:]))
    except ValueError as error:
        complain(str(error))
        return BAD_INPUT
    with speaking(lang):
        if is_chinese():
            make_room_for_chinese()
        return _run(sys.argv[1:])


def _run(arguments: list[str]) -> int:
    # A file's rows come in blocks of many small lists, which the collector would visit again and again.
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        try:
            options = parse(arguments)
            module = import_module(f".{options.module}", __name__)
            command = getattr(module, options.function)
            return int(command(options))
        finally:
            gc.set_threshold(*thresholds)
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        message = _about_a_file(error) if error.filename else str(error)
    except (ValueError, TypeError, MemoryError) as error:
        message = in_users_language(error) or say("no memory")
    complain(message)
    return BAD_INPUT


def _about_a_file(error: OSError) -> str:
    keys = {errno.ENOENT: "no file", errno.EISDIR: "a folder", errno.EACCES: "no permission"}
    return say(keys.get(error.errno or 0, "file error"), error.filename, error.strerror)


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument. For a bad path it also names the file.
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def _discard_output() -> None:
    """Python flushes stdout once more as it exits, and would print the same error again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
