"""Joins a race or a series, and plays it out: python3 racer.py HOST PORT NAME RACE"""

import json
import socket
import sys
from collections import Counter
from typing import Any


def choose(scene: dict[str, Any], taken: Counter[int]) -> str:
    """A legal move. Here is where a better bot begins."""
    match scene["phase"]:
        case "zero":  # Bomb 5 takes 1 from one cell.
            rows = enumerate(scene["board"])
            return next(f"5 {r} {c}" for r, row in rows for c, n in enumerate(row) if n)
        case "again":
            return "no"
        case "party":
            return "elf dwarf dwarf"
        case "fight":
            return str(max(scene["party"], key=lambda it: it.get("odds", -1))["id"])
        case _:  # To Mount Api, which is 100, or else to the cave entered least.
            caves = {way: scene["exits"][way] for way in scene["options"]}
            way = min(caves, key=lambda way: (caves[way] != 100, taken[caves[way]]))
            taken[caves[way]] += 1
            return str(way)


def play(host: str, port: str, name: str, race: str) -> None:
    server = socket.create_connection((host, int(port)))
    server.sendall(f"json\nname {name}\njoin {race}\n".encode())
    taken: Counter[int] = Counter()
    for line in server.makefile(encoding="utf-8"):
        # The first screen comes before the server has read `json`.
        said = json.loads(line) if line.startswith("{") else {"type": "banner"}
        if said["type"] == "scene" and said["turn"]:
            if said["seq"] == 0:
                taken.clear()
            server.sendall(f"{choose(said, taken)}\n".encode())
        elif said["type"] == "error" and said["code"] != "game_over":
            sys.exit(said["text"])
        elif said.get("topic") == "race" and said["over"]:
            print(said["text"])
            return


if __name__ == "__main__":
    play(*sys.argv[1:])
