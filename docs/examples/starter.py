"""A Battleship bot to build on: edit Shooter and Placer.

Each plays one game, and is given it as `game`:
  width, height, fleet, touching, feedback   the rules
  cells, neighbours(cell)                    a cell is a number: row * width + column
  params                                     text, from mine.py:depth=3
  random                                     draw from this alone, so that every game can be replayed
  memory                                     a dict that lasts for a match
Many games are open at once, so keep a game's state in `self`, never in a global.
"""
import random
import sys
from urllib.parse import unquote

pipe, sys.stdout = sys.stdout, sys.stderr  # print() goes to the log, and is never taken for an answer.


class Shooter:
    """Fires at random, and all round each hit."""

    def __init__(self, game):
        self.game = game
        self.waiting = list(game.cells)  # The last one goes first.
        game.random.shuffle(self.waiting)
        self.played = set()

    def aim(self):
        cell = self.waiting.pop()
        while cell in self.played:
            cell = self.waiting.pop()
        return cell

    def observe(self, cell, outcome, ship):
        """`outcome` is "miss", "hit", "sunk" or "repeat". `ship` is an index into the fleet, or None."""
        self.played.add(cell)
        if outcome != "miss":
            self.waiting += self.game.neighbours(cell)

    # To learn over a match, hear where the ships were after each win:
    # def review(self, layout):
    #     self.game.memory["last layout"] = layout


class Placer:
    """Hides a fleet, in a tournament or with --placement."""

    def __init__(self, game):
        self.game = game

    def place(self):
        """Each ship's cells, in the fleet's order."""
        return self.game.random_layout()

    # To learn over a match, hear the shots after each game:
    # def review(self, shots):
    #     self.game.memory["last shots"] = shots


def aim_all(shooters):
    """One cell for each open game. A network would score them all here, in one call."""
    return [shooter.aim() for shooter in shooters]


# ---- The rest talks to bataille, and needs no editing. ----

GAMES_AT_ONCE = 256


class Game:
    def __init__(self, seed, memory):
        self.random = random.Random(int(seed))
        self.memory = memory

    @classmethod
    def set_rules(cls, width, height, touching, feedback, *fleet):
        cls.width, cls.height, cls.fleet = int(width), int(height), tuple(map(int, fleet))
        cls.touching, cls.feedback, cls.params = touching, feedback, {}
        cls.cells = range(cls.width * cls.height)
        cls._sides = [cls._around(cell, [(-1, 0), (0, 1), (1, 0), (0, -1)]) for cell in cls.cells]
        cls._corners = [cls._around(cell, [(-1, 1), (1, 1), (1, -1), (-1, -1)]) for cell in cls.cells]

    @classmethod
    def _around(cls, cell, steps):
        near = [(cell // cls.width + down, cell % cls.width + right) for down, right in steps]
        return tuple(r * cls.width + c for r, c in near if 0 <= r < cls.height and 0 <= c < cls.width)

    def neighbours(self, cell):
        """North, east, south and west, where they are on the board."""
        return self._sides[cell]

    def random_layout(self):
        """Draws ship after ship until each fits, and starts again if one never does."""
        layout, closed, misses = [], set(), 0
        while len(layout) < len(self.fleet):
            length = self.fleet[len(layout)]
            start, vertical = self.random.choice(self.cells), self.random.random() < 0.5
            room = self.height - start // self.width if vertical else self.width - start % self.width
            ship = [start + at * (self.width if vertical else 1) for at in range(length)]
            if room >= length and closed.isdisjoint(ship):
                layout.append(ship)
                for cell in ship:
                    closed.add(cell)
                    closed.update(self._sides[cell] if self.touching != "allowed" else ())
                    closed.update(self._corners[cell] if self.touching == "none" else ())
            elif (misses := misses + 1) % 10_000 == 0:
                layout, closed = [], set()
        return layout


def main():
    sys.stdin.readline()
    roles = {name.lower(): globals()[name] for name in ("Shooter", "Placer") if name in globals()}
    offer = " ".join("learning-" * hasattr(kind, "review") + role for role, kind in roles.items())
    print(f"protocol 2 games {GAMES_AT_ONCE} {offer}", file=pipe, flush=True)

    players, memories, aimed = {}, {}, {}  # By slot: each slot holds one game at a time.
    for line in sys.stdin:
        messages = line.split(";")
        answers, asked = ["ok"] * len(messages), {}
        for at, message in enumerate(messages):
            words = message.split()
            kind, slot = words[0], words[1]
            if kind in {"miss", "hit", "sunk", "repeat"}:
                players[slot].observe(aimed[slot], kind, int(words[2]) if len(words) > 2 else None)
                asked[slot] = at
            elif kind == "start":
                players[slot] = Shooter(Game(words[2], memories[slot]))
                asked[slot] = at
            elif kind == "match":
                memories[slot] = {}
            elif kind == "review":
                players[slot].review([[int(cell) for cell in ship.split(",")] for ship in words[2].split("/")])
            elif kind == "place":
                players[slot] = Placer(Game(words[2], memories[slot]))
                answers[at] = "/".join(",".join(map(str, ship)) for ship in players[slot].place())
            elif kind == "shots":
                players[slot].review([int(cell) for cell in words[2:]])
            elif kind == "rules":
                Game.set_rules(*words[1:])
            elif kind == "param":
                Game.params.update([map(unquote, words[1].split("="))])
        cells = aim_all([players[slot] for slot in asked]) if asked else []
        for (slot, at), cell in zip(asked.items(), cells):
            aimed[slot] = cell
            answers[at] = str(cell)
        print(" ".join(answers), file=pipe, flush=True)


if __name__ == "__main__":
    main()
