"""`neurosquad race`."""

from game.cli.common import load_team, progress_bar, report
from game.files.library import LEVELS
from game.modes.racing.race import DEFAULT_TRACK, Race, read_track
from game.sim.outcome import SIDES


def run(blue_name: str, red_name: str, track_name: str | None, laps: int, seed: int, as_json: bool) -> None:
    teams, level = (load_team(blue_name), load_team(red_name)), read_track(LEVELS.locate(track_name or DEFAULT_TRACK))
    with progress_bar("Racing") as show:
        race = Race(level, *teams, laps, seed)
        while not race.winner:
            race.tick()
        show(1, "")
    order, points = race.order(), race.points()
    cars = [{"side": SIDES[car.side], "finished": race.has_finished(car), "laps": car.laps} for car in order]
    times = [f"{car.lap_ends[-1]:6.2f} s" if race.has_finished(car) else "     out" for car in order]
    report(
        as_json,
        {"winner": race.winner, "points": dict(zip(SIDES, points, strict=True)), "cars": cars},
        *(
            f"{place}. {times[place - 1]}  {teams[car.side].name} ({SIDES[car.side]})"
            for place, car in enumerate(order, 1)
        ),
        f"Blue has {points[0]} points, and red {points[1]}.",
    )
