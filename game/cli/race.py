"""`neurosquad race`."""

from game.cli.common import load_team, progress_bar, report
from game.files.library import LEVELS
from game.model.outcome import SIDES
from game.play.matches.race import DEFAULT_TRACK, Race, read_track


def run(blue_name: str, red_name: str, track_name: str | None, laps: int, seed: int, as_json: bool) -> None:
    teams, level = (load_team(blue_name), load_team(red_name)), read_track(LEVELS.locate(track_name or DEFAULT_TRACK))
    with progress_bar("Racing") as show:
        race = Race(level, *teams, laps, seed)
        outcome = race.finish()
        show(1, "")
    order, points = race.status().order, list(map(int, outcome.points))
    cars = [{"side": SIDES[car.side], "finished": car.has_finished, "laps": car.laps} for car in order]
    times = [f"{car.lap_ends[-1]:6.2f} s" if car.has_finished else "     out" for car in order]
    names = [f"{teams[car.side].name} ({SIDES[car.side]})" for car in order]
    lines = [f"{place}. {time}  {name}" for place, (time, name) in enumerate(zip(times, names, strict=True), 1)]
    facts = {"winner": outcome.winner, "points": dict(zip(SIDES, points, strict=True)), "cars": cars}
    report(as_json, facts, *lines, f"Blue has {points[0]} points, and red {points[1]}.")
