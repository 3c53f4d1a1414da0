"""Times the page in Chromium beside the command on one thread.

scripts/page && scripts/python bench/page.py [BOARD...]
"""

import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

BUILD = Path(__file__).parents[1] / "build"
PAGE = BUILD / "page" / "index.html"
RUNS = 5

# Does something in the page, and returns the seconds until the page knows who wins from there.
TIME_TO_THE_WINNER = """async (action) => {
  const [before, start] = [game.step, performance.now()];
  if (action.link) location.hash = action.link;
  else document.querySelectorAll("#moves button")[action.move].click();
  while (game.step === before || !game.facts.winner) {
    if (performance.now() - start > 60_000) throw new Error(byId("status").textContent);
    await new Promise((go) => setTimeout(go));
  }
  return (performance.now() - start) / 1000;
}"""


def opened(browser: Browser) -> tuple[Page, float]:
    """A new page, and the seconds from its request until it shows the house's values."""
    page = browser.new_page()
    page.goto(PAGE.as_uri())
    ready = "game.facts.hasNimbers && performance.now() / 1000"
    return page, page.evaluate(
        f"async () => {{ while (!({ready})) await new Promise((go) => setTimeout(go));"
        f" return {ready}; }}"
    )


def command_seconds(board: str) -> float:
    start = time.perf_counter()
    command = [str(BUILD / "cycles"), "solve", board, "--winner", "--threads", "1"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def play_out(page: Page, seed: int) -> list[float]:
    """The seconds after each move of a random game."""
    chance = random.Random(seed)
    times = []
    while count := page.locator("#moves button").count():
        times.append(page.evaluate(TIME_TO_THE_WINNER, {"move": chance.randrange(count)}))
    return times


def main() -> None:
    print(f"page: {PAGE.stat().st_size / 1e6:.2f} MB")
    with sync_playwright() as playwright:
        for board in sys.argv[1:] or ["grid:3x3", "fan:14"]:
            openings, ours, theirs, later = [], [], [], []
            for seed in range(RUNS):
                # A new browser has compiled nothing yet.
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                time.sleep(1)
                theirs.append(command_seconds(board))
                page, seconds = opened(browser)
                openings.append(seconds)
                ours.append(page.evaluate(TIME_TO_THE_WINNER, {"link": f"#board={board}&end"}))
                later += play_out(page, seed)
                browser.close()
            mine, command = statistics.median(ours), statistics.median(theirs)
            print(
                f"{board}: opening {statistics.median(openings):.2f} s; winner {mine:.2f} s,"
                f" command {command:.2f} s, ratio {mine / command:.1f};"
                f" slowest of {len(later)} later moves {max(later):.2f} s"
            )


if __name__ == "__main__":
    main()
