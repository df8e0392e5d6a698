from concurrent.futures import ProcessPoolExecutor
from statistics import median

from game.play.campaign.progress import shipped_missions
from game.play.campaign.verify import verify


def _play_through(seed: int) -> list[tuple[bool, bool, float]]:
    return [(bool(each.medal), each.idle_passes, each.seconds) for each in verify(shipped_missions(), seed)]


def campaign(seeds: int = 10, first_seed: int = 0) -> None:
    """The whole campaign by its recorded solutions, with one squad for each seed."""
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(_play_through, range(first_seed, first_seed + seeds)))
    print("| mission | solution passes | doing nothing passes | game seconds |\n|---|---|---|---|")
    for mission, results in zip(shipped_missions(), zip(*runs, strict=True), strict=True):
        passes, idle, seconds = zip(*results, strict=True)
        print(f"| {mission.level.name} | {sum(passes)} | {sum(idle)} | {median(seconds):.0f} |")
