"""Times the Python package: scripts/python bench/package.py."""

import itertools
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Hashable, Sequence

import networkx

import cycles

BOARDS = 10_000

LONG_WORK: dict[str, Callable[[], object]] = {
    "solve by blocks": lambda: cycles.solve("fan:18", winner_only=True, force=True),
    "solve by parts": lambda: cycles.solve("prism:9", method="parts", force=True),
    "solve by skeleton": lambda: cycles.solve("spokes:170,200,230"),
    "solve by reference": lambda: cycles.solve("house:7", method="reference"),
    "solve of long threads": lambda: cycles.solve("theta:17,18,19", winner_only=True),
    "analyze": lambda: cycles.analyze("strip:13"),
    "positions": lambda: list(cycles.positions("house:5", nimber=9)),
    "find_strategy": lambda: cycles.find_strategy("house:6"),
    "find_rules": lambda: cycles.find_rules("house:3", most_rules=1),
    "gadget": lambda: cycles.Gadget("fan:12", "h").heap,
    "find_heaps": lambda: cycles.find_heaps(2, 11),
    "prove a leg": lambda: cycles.prove("spokes:15,16,n"),
    "prove winners": lambda: cycles.prove("theta:a,b,c", winner_only=True),
    "table": lambda: list(cycles.table("lollipop:3..40,0..40")),
    "census": lambda: cycles.census_totals(14),
}


def time_small_boards() -> None:
    games = [row["position"] for row in cycles.census(8)]
    boards = [game.board for game in games if isinstance(game, cycles.Position)]
    forms: dict[str, Sequence[cycles.Board | networkx.Graph[Hashable]]] = {
        "a Board": boards,
        "a graph with its cells": [board.to_networkx() for board in boards],
        "a bare graph": [networkx.Graph(board.edges) for board in boards],
    }
    for name, sources in forms.items():
        start = time.perf_counter()
        for source in itertools.islice(itertools.cycle(sources), BOARDS):
            cycles.solve(source)
        each = 1000 * (time.perf_counter() - start) / BOARDS
        print(f"{each:.2f} ms a solve, for {BOARDS} boards of 8 edges, each {name}")


def time_stop(work: Callable[[], object], after: float) -> str:
    """From Ctrl-C until the caller has its prompt back, and until the work has wound down."""
    timer = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
    sent = time.perf_counter() + after
    timer.start()
    try:
        work()
    except KeyboardInterrupt:
        heard = time.perf_counter() - sent
        while any(thread.name == "cycles" for thread in threading.enumerate()):
            time.sleep(0.005)
        return f"{heard:.2f} s ({time.perf_counter() - sent:.2f} s)"
    timer.cancel()
    return "ended before"


def main() -> None:
    warnings.simplefilter("ignore", cycles.CyclesWarning)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    time_small_boards()
    delays = (0.2, 1, 4)
    print(f"Ctrl-C after {delays} seconds: until it is heard (and until the threads are idle)")
    for name, work in LONG_WORK.items():
        print(f"{name:22}", *(f"{time_stop(work, after):18}" for after in delays), flush=True)


if __name__ == "__main__":
    main()
