"""The command line: runs a command, and turns what goes wrong into an exit code."""

import csv
import errno
import gc
import os
import sys

from .arguments import parse
from .output import complain, make_room_for_chinese, prepare_streams

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main() -> int:
    prepare_streams()
    # A file's rows come in blocks of many small lists, which the collector would visit again and again.
    gc.set_threshold(1_000_000)
    try:
        try:
            options = parse(sys.argv[1:])
            if getattr(options, "lang", None) == "zh":
                make_room_for_chinese()
            return int(options.run(options))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (ValueError, TypeError, MemoryError, csv.Error) as error:
        complain(str(error) or "not enough memory")
    return BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument. For a bad path it also names the file.
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def _discard_output() -> None:
    """Python flushes stdout once more as it exits, and would print the same error again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
