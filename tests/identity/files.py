"""Small files of results, and the questions that they raise."""

import re

HEAD = "event,date,white,black,result\n"


def game(white, black="D", day=10, event="Cup"):
    return f'{HEAD}{event},2026-01-{day},"{white}","{black}",1-0'


def trf(*rows, event="Open", day=10):
    """Rows of name, FIDE id, birth year and rating; the first beats the second, the third the fourth."""
    lines = [f"012 {event}", f"042 2026/01/{day}"]
    for number, (name, fide_id, born, *rating) in enumerate(rows, 1):
        cell = f"{number + 1:4} w 1" if number % 2 else f"{number - 1:4} b 0"
        lines.append(
            f"001 {number:4} m    {name:33} {''.join(map(str, rating)):>4} JPN {fide_id:>11} "
            f"{born:<10}  {number % 2}.0 {number:4}  {cell}"
        )
    return "\n".join(lines)


def count(desk, who):
    return len(desk.json("player games", who))


def answer(message, choice):
    """The flag of the one choice that begins with these words."""
    (flag,) = re.findall(rf"^    {re.escape(choice)}.*: (--answer \S+)$", message, re.MULTILINE)
    return flag
