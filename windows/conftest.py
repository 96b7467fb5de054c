"""A new Windows 10 under Wine. What Wine lacks is bridged here, and never in the product."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


class Windows:
    def __init__(self, prefix):
        self.environment = os.environ | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            "BROWSER": "cmd /c rem %s",  # The test is the browser.
            "LC_ALL": "C.UTF-8",
        }
        self.run("winecfg", "-v", "win10")
        self.system = prefix / "drive_c/windows/system32"
        (self.home,) = (folder for folder in (prefix / "drive_c/users").iterdir() if folder.name != "Public")
        self.program = self.home / "AppData/Local/Programs/elobook"
        self.menu = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/elobook"
        self.ledgers = self.home / "elobook"

    def start(self, *command):
        """In a console of its own, as from the Start menu."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wine", "start", "/unix", *command], env=self.environment, check=True, **quiet)

    def run(self, *command, folder=None, given=b"", **variables):
        environment = self.environment | variables
        return subprocess.run(["wine", *command], env=environment, cwd=folder, input=given, capture_output=True)

    def elobook(self, *arguments, **how):
        done = self.run("cmd", "/c", self.program_file("elobook.cmd"), *arguments, folder=self.ledgers, **how)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode()

    def with_locale(self, name):
        """The variables under which Wine takes that country's code page."""
        locales = self.system.parents[2] / "locales"
        locales.mkdir(exist_ok=True)
        subprocess.run(["localedef", "-i", name, "-f", "UTF-8", locales / f"{name}.UTF-8"], check=True)
        return {"LOCPATH": str(locales), "LC_ALL": f"{name}.UTF-8"}

    def program_file(self, name):
        return f"C:\\users\\{self.home.name}\\AppData\\Local\\Programs\\elobook\\{name}"

    def log_off(self):
        subprocess.run(["wineserver", "--kill"], env=self.environment)
        self.wait()

    def wait(self):
        subprocess.run(["wineserver", "--wait"], env=self.environment, check=True)

    def install(self):
        (installer,) = ROOT.glob("dist/elobook-*-setup.exe")
        code = self.run(installer, "/S").returncode
        if code == 0:
            # Wine has no WMI for Python to ask, and no CopyFile2.
            (self.program / "python/DLLs/_wmi.pyd").unlink()
            (self.program / "python/Lib/sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
        return code

    def add_missing_libraries(self, scratch):
        """NumPy needs the whole C runtime, and wheels built with Rust need ProcessPrng."""
        self.wait()
        (self.system / "ucrtbase.dll").unlink()
        shutil.copy(ROOT / "build/windows/environment/ucrtbase.dll", self.system)
        exports = scratch / "bcryptprimitives.def"
        exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = self.system / "bcryptprimitives.dll"
        subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)


@pytest.fixture
def windows(tmp_path):
    computer = Windows(tmp_path / "wine")
    computer.add_missing_libraries(tmp_path)
    yield computer
    computer.log_off()
