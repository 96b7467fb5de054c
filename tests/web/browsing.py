"""The real commands that serve a ledger, and what a user does in a real browser."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager

from tests.web.reading import PASSWORD

PHONE = {"width": 360, "height": 700}
HOST_NAME = "ratings.example.org"  # The manual's. The browser takes it for this machine, and knows no other name.


@contextmanager
def running(server):
    """Runs one of the standard library's kind of server, and gives its address."""
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def serving(db, *arguments):
    command = [sys.executable, "-m", "ledger_cli", "--db", str(db), "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            assert address.startswith("http://127.0.0.1:")
            yield address
        finally:
            server.terminate()


@contextmanager
def opening(folder, *arguments):
    """The real command. Gives its process and its link."""
    environment = os.environ | {"XDG_STATE_HOME": str(folder / "state")}
    command = [sys.executable, "-m", "ledger_cli", "open", "club.db", *arguments]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(line for line in process.stdout if line.startswith("http")).strip()
        finally:
            process.terminate()


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def follow(tab, name):
    tab.get_by_role("link", name=name, exact=True).first.click()


def log_in(tab, name):
    follow(tab, "Desk")
    tab.get_by_label("User name").fill(name)
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Log in")


def enter_a_game(tab, day, winner, loser):
    follow(tab, "Enter games")
    tab.get_by_label("Date").fill(str(day))
    game = tab.get_by_role("group", name="Game 1")
    game.get_by_label("White", exact=True).fill(winner)
    game.get_by_label("Black", exact=True).fill(loser)
    tab.keyboard.press("Escape")
    game.get_by_label("White won", exact=True).check()
    press(tab, "Check the games")
    press(tab, "Save the games")


def upload(tab, report):
    tab.goto("desk/upload")
    tab.locator("[type=file]").set_input_files(report)
    tab.locator("#asking .actions button").last.click()
