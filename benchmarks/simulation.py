"""Compares the simulation with exact figures, and measures its speed. Exits 1 on a mismatch.

Run from the repository's root: python -m benchmarks.simulation [MATCHES_PER_FIGURE]
"""

import sys
import time

from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.jobs.steps.locating import locate_deck
from tests.games.exact_figures import CASES, TOLERANCE, compare


def main(games):
    decks = {
        name: load_deck(DeckRequest(locate_deck(name))) for name in {case.game for case in CASES}
    }
    print("| Game | Right | Players | Rule | Figure | Exact | Simulated | Errors | Matches/s |")
    print("|---" * 9 + "|")
    errors = []
    for seed, case in enumerate(CASES):
        started = time.process_time()
        comparisons = compare(case, decks[case.game], games, seed)
        speed = games / (time.process_time() - started)
        for name, exact, simulated, error in comparisons:
            errors.append(abs(error))
            print(
                f"| {case.game} | {case.accuracy:.0%} | {case.players} | {case.rule} | {name} "
                f"| {exact} | {simulated:.2f} | {error:+.1f} | {speed:.0f} |",
                flush=True,
            )
    print(f"\n{len(errors)} figures; the furthest is {max(errors):.1f} standard errors out.")
    return max(errors) > TOLERANCE


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))
