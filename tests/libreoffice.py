"""LibreOffice, as a spreadsheet program that is not ours. Tests that use it are skipped where it is missing."""

import shutil
import subprocess

import pytest


def converted(folder, files, ending):
    """The files, by name, opened and saved again with another ending. One call does them all."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", ending, "--outdir", "saved", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return {name: (folder / "saved" / name).with_suffix(f".{ending}").read_bytes() for name in files}
