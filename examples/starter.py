"""A bot to build on, which plays all three games: python3 starter.py HOST PORT NAME ID

ID is a race's id, its owner's name, or the id of a table of Rivals. The bot is a guest
called NAME, unless QUESTLINE_TOKEN holds an account's token. See docs/bots.md.
"""

import json
import os
import socket
import sys
import time
from collections import Counter
from functools import cache
from typing import Any

Json = dict[str, Any]
Move = tuple[str, int, list[tuple[int, str]]]  # Its line, steps, and mark on each cell.
Result = tuple[str, int, list[int]]  # A move's line, steps, and the cells it leaves.

MOUNT_API = 100
# Each item's rows. A digit is taken from the cell under it, and a * halves that cell.
ITEMS = ["1111 1..1 1..1 1111", "111 1.1 111", "1.1 .1. 1.1", ".1. 121 .1.", "11 11"]
ITEMS += ["1", "*** *.* ***", "*** *** ***", ".*. *** .*."]


def choose(scene: Json, me: str, visits: Counter[int]) -> str:
    """IMPROVE THIS FUNCTION. It is given a scene, and returns the line to send.

    `me` is the bot's name. `visits` is its memory, which is empty as each game begins.
    """
    if scene["kind"] == "quest":
        return quest(scene, visits)
    if scene["kind"] == "zero":
        return zero(scene)
    return rivals(scene, me)


def quest(scene: Json, visits: Counter[int]) -> str:
    if scene["phase"] == "party":
        return "elf elf dwarf"
    if scene["phase"] == "fight":
        best = max(scene["party"], key=lambda member: member.get("odds", 0))
        weapons = [option for option in scene["options"] if option.endswith("weapon")]
        return str(weapons[0] if weapons and best["odds"] < 70 else best["id"])
    # Going where we have been least keeps us from walking in circles.
    visits[scene["cave"]] += 1
    visits[MOUNT_API] = -1  # So it comes first whenever it is open.
    return str(min(scene["options"], key=lambda way: visits[scene["exits"][way]]))


def rivals(scene: Json, me: str) -> str:
    party = next(party for party in scene["parties"] if party["player"] == me)
    # The standing order walks to the code, and then home. A dazed party has none.
    return str(party["standing"]["way"]) if party["standing"] else ""


def zero(scene: Json) -> str:
    if scene["phase"] == "again":
        return "no"
    moves = every_move(len(scene["board"]), len(scene["board"][0]))
    cells = [cell for row in scene["board"] for cell in row]
    # The biggest bite is often a trap, so follow each of the best six for four steps.
    tries = []
    for line, steps, left in biggest_first(cells, moves)[:6]:
        while any(left) and steps < 4:
            _, more, left = biggest_first(left, moves)[0]
            steps += more
        tries.append((line, steps + sum(left)))  # At worst, a step takes away 1.
    return min(tries, key=lambda tried: tried[1])[0]


def biggest_first(cells: list[int], moves: list[Move]) -> list[Result]:
    """The safe moves that change the board, by how much they take away per step."""
    found = []
    for line, steps, marks in moves:
        left = cells.copy()
        for at, mark in marks:
            left[at] = left[at] // 2 if mark == "*" else left[at] - int(mark)
            if left[at] < 0:
                break
        else:
            if left != cells:
                found.append((line, steps, left))
    total = sum(cells)
    return sorted(found, key=lambda move: (sum(move[2]) - total) / move[1])


@cache
def every_move(height: int, width: int) -> list[Move]:
    """Each item in each place. Cells are numbered row by row, from 0."""
    moves = []
    for item, picture in enumerate(ITEMS):
        rows = picture.split()
        for top in range(height - len(rows) + 1):
            for left in range(width - len(rows) + 1):
                marks = [
                    ((top + down) * width + left + across, mark)
                    for down, row in enumerate(rows)
                    for across, mark in enumerate(row)
                    if mark != "."
                ]
                moves.append(
                    (f"{item} {top} {left}", 2 if "*" in picture else 1, marks)
                )
    return moves


class Bot:
    """Talks to the server, and holds what must outlast a dropped line."""

    def __init__(self, name: str, target: str) -> None:
        self.name = name
        self.target = target
        self.secret = os.environ.get("QUESTLINE_TOKEN", "").strip()
        self.game = 0
        self.visits: Counter[int] = Counter()
        self.seated = False

    def run(self, host: str, port: int) -> None:
        give_up_at = 0.0
        while True:
            try:
                with socket.create_connection((host, port), timeout=10) as server:
                    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    server.settimeout(120)  # A dead line may only fall silent.
                    self.play(server)
                    return
            except OSError as error:
                if self.seated:
                    self.seated, give_up_at = False, time.monotonic() + 60
                    print("Connecting again.", file=sys.stderr)
                elif not give_up_at:
                    sys.exit(f"Cannot connect to {host} port {port}: {error}")
                elif time.monotonic() > give_up_at:
                    sys.exit(f"Gave up after a minute on {host} port {port}: {error}")
            time.sleep(0.5)

    def play(self, server: socket.socket) -> None:
        """Returns when the race or the game is over. Raises OSError if the line drops."""
        known = bool(self.secret)
        guest = [f"name {self.name}", "token code"]
        todo = [f"token {self.secret}"] if known else guest
        todo.append(f"join {self.target}")
        answered, refusal = None, ""
        server.sendall(b"json\n")
        for line in server.makefile("rb"):
            if not line.startswith(b"{") or not line.endswith(b"\n"):
                continue  # The banner, or a line that was cut short.
            said = json.loads(line)
            match said.get("topic", said["type"]):
                case "prompt" if todo:  # One by one, so that a refusal stops the rest.
                    server.sendall(f"{todo.pop(0)}\n".encode())
                case "name" | "account":
                    self.name = said["name"]
                case "resume" if not known:
                    self.secret = said["code"]
                case "race":
                    racers = [racer["player"] for racer in said["standings"]]
                    if refusal and self.name not in racers:
                        sys.exit(refusal)
                    self.seated, self.target = True, str(said["race"])
                    if said["over"]:
                        print(said["text"])
                        return
                case "scene":
                    if refusal and self.name not in said["players"]:
                        sys.exit(refusal)
                    self.seated, self.target = True, str(said.get("race", said["game"]))
                    if said["phase"] == "over" and "race" not in said:
                        return
                    if said["game"] != self.game:
                        self.game, self.visits = said["game"], Counter()
                    # A round of Rivals takes one order, however many scenes it has.
                    question = (said["game"], said.get("round", said["seq"]))
                    asked = self.name in said["turn"] and said["phase"] != "wait"
                    if asked and question != answered:
                        answered = question
                        move = choose(said, self.name, self.visits)
                        server.sendall(f"{move}\n".encode())
                case "error" if said["code"] in ("stale", "game_over", "not_your_turn"):
                    pass  # The game moved on while our line was on its way.
                case "error" if said["code"] == "not_open" and known:
                    if refusal or not self.target.isdigit():
                        sys.exit(said["text"])
                    # Our part may have ended while we were away. If so, see the result.
                    refusal, todo = said["text"], [f"watch {self.target}"]
                case "goodbye" if said["reason"] == "stopping":
                    break
                case "error" | "goodbye" | "removed":
                    sys.exit(said["text"])
        raise ConnectionError("the server closed the connection")


if __name__ == "__main__":
    if len(sys.argv) != 5 or not sys.argv[2].isdecimal() or int(sys.argv[2]) > 65535:
        sys.exit("Usage: python3 starter.py HOST PORT NAME ID")
    Bot(sys.argv[3], sys.argv[4]).run(sys.argv[1], int(sys.argv[2]))
