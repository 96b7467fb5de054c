"""Builds the Windows installer, on Linux: conda-forge's Python, wheels, their licences, and NSIS around them."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build" / "windows"
PYTHON = "3.13"

# The files of each conda-forge package that elobook needs. Windows 10 has the C runtime itself.
LIBRARIES = {
    "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"],
    "bzip2": ["libbz2.dll"],
    "libexpat": ["libexpat.dll"],
    "libffi": ["ffi-8.dll"],
    "liblzma": ["liblzma.dll"],
    "libmpdec": ["libmpdec-4.dll"],
    "libsqlite": ["sqlite3.dll"],
    "libzlib": ["zlib.dll"],
    "openssl": ["libcrypto-3-x64.dll", "libssl-3-x64.dll"],
}
UNUSED = ["__pycache__", "site-packages", "test", "idlelib", "tkinter", "turtledemo", "ensurepip", "_test*", "_tk*"]
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice)(?!.*\.py$)", re.IGNORECASE)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def add_python(environment: Path, program: Path) -> None:
    run("micromamba", "create", "--quiet", "--yes", "--prefix", environment, "--platform", "win-64",
        "--override-channels", "--channel", "conda-forge", f"python={PYTHON}")  # fmt: skip
    for folder in ("Lib", "DLLs"):
        shutil.copytree(environment / folder, program / folder, ignore=shutil.ignore_patterns(*UNUSED))
    for file in (environment / "python.exe", *environment.glob("python3*.dll")):
        shutil.copy(file, program)
    for names in LIBRARIES.values():
        for name in names:
            shutil.copy(environment / "Library" / "bin" / name, program)
    # With this file, Python ignores the registry and any other Python's settings on the user's computer.
    (program / "python._pth").write_text("Lib\nDLLs\nimport site\n")


def add_elobook(packages: Path) -> None:
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", WORK / "wheel", ROOT)
    (wheel,) = (WORK / "wheel").glob("*.whl")
    run(*uv, "pip", "install", "--python", sys.executable, "--python-platform", "x86_64-pc-windows-msvc",
        "--python-version", PYTHON, "--only-binary", ":all:", "--link-mode", "copy", "--target", packages,
        f"{wheel}[analysis]")  # fmt: skip
    # These name the computer that built them.
    shutil.rmtree(packages / "bin")
    for origin in packages.glob("*.dist-info/direct_url.json"):
        origin.unlink()
    for tests in list(packages.glob("*/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)


def add_icon(path: Path) -> None:
    """Four squares of a board, as on the web pages."""
    icon = Image.new("RGB", (256, 256), "#e9e4d8")
    icon.paste("#17443a", (128, 0, 256, 128))
    icon.paste("#17443a", (0, 128, 128, 256))
    icon.save(path)


def _notice(name: str, version: str, licence: str, files: list[Path]) -> str:
    texts = [file.read_text("utf-8", errors="replace") for file in sorted(files)]
    return "\n\n".join([f"{'=' * 78}\n{name} {version}", *(texts or [f"Licence: {licence}"])])


def _declared_licence(wheel: Distribution) -> str:
    """For a wheel that has no licence file: what it says of its licence, its author and where its source is."""
    about = wheel.metadata
    licences = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    licences += about.get_all("License-Expression", [])
    return "\n".join([*licences, *about.get_all("Author-email", []), *about.get_all("Project-URL", [])])


def notices(environment: Path, packages: Path) -> Iterator[str]:
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] in ("python", *LIBRARIES):
            files = Path(package["extracted_package_dir"]).glob("info/licenses/*")
            plain = [file for file in files if file.suffix.lower() not in (".rtf", ".docx")]
            yield _notice(package["name"], package["version"], package["license"], plain)

    for wheel in sorted(distributions(path=[str(packages)]), key=lambda wheel: wheel.name.lower()):
        if wheel.name != "elobook":
            named = [packages / file for file in wheel.files or [] if LICENCE_FILE.search(file.name)]
            yield _notice(
                wheel.name, wheel.version, _declared_licence(wheel), [file for file in named if file.is_file()]
            )


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = ROOT / "dist" / f"elobook-{version}-setup.exe"
    environment = WORK / "environment"
    files = WORK / "files"
    packages = files / "python" / "Lib" / "site-packages"

    shutil.rmtree(WORK, ignore_errors=True)
    add_python(environment, files / "python")
    add_elobook(packages)
    add_icon(files / "elobook.ico")
    (files / "LICENCES.txt").write_text("\n\n".join(notices(environment, packages)), "utf-8-sig", newline="\r\n")
    (files / "elobook.cmd").write_text('@"%~dp0python\\python.exe" -m ledger_cli %*\n', newline="\r\n")

    installer.parent.mkdir(exist_ok=True)
    definitions = [f"-DVERSION={version}", f"-DFILES={files}", f"-DINSTALLER={installer}"]
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *definitions, ROOT / "windows" / "installer.nsi")
    print(installer)


if __name__ == "__main__":
    main()
