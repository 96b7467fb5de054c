"""The entry point. It loads next to nothing until it is ready to catch Ctrl-C."""

import gc
import io
import os
import sys


def _set_encodings() -> None:
    """A terminal keeps its own. Files and pipes get UTF-8, as a Windows code page cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def run(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Starting NumPy's threads costs more than they give here.
    _set_encodings()
    try:
        from ledger.language import speaking
        from ledger_cli.app import build

        with speaking("en"):  # So that --language ends with the run.
            build(arguments)(arguments, prog_name="elobook")
    except KeyboardInterrupt as interruption:
        from ledger_cli.output.interruptions import end_interrupted

        end_interrupted(interruption)


def main() -> None:
    # A command makes millions of objects and next to no cycles, so looking for them would take a third of its time.
    gc.set_threshold(2_000_000)
    try:
        run()
    finally:
        gc.freeze()
