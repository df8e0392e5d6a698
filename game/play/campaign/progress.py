"""The missions in their order, and the player's way through them with one squad."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from game.errors import FileError
from game.files import folders
from game.files.campaign import Medal, add_to_progress, read_progress, squad_path
from game.files.level import has_key
from game.files.library import LEVELS, TEAMS, add_team, with_career_from
from game.files.mission import read_mission
from game.model.insignia import Insignia
from game.model.mission import Mission
from game.model.team import Team

SQUAD_NAME = "First Squad"
_AFTER_THE_LAST = "graduates"


@lru_cache(maxsize=1)
def shipped_missions() -> tuple[Mission, ...]:
    return tuple(read_mission(path) for path in sorted(folders.CAMPAIGN.glob("*.yaml")))


def own_missions() -> list[Mission | FileError]:
    """Return the missions among the player's levels, with an error in place of each one that cannot be read."""
    found: list[Mission | FileError] = []
    for path in filter(_mentions_a_mission, LEVELS.saved()):
        try:
            found.append(read_mission(path))
        except FileError as error:
            found.append(error)
    return found


def _mentions_a_mission(path: Path) -> bool:
    try:
        return has_key(path, "mission")
    except FileError:
        return False  # the list of levels shows what is wrong with it


def mission_named(key: str) -> Mission | None:
    known = (*shipped_missions(), *(each for each in own_missions() if isinstance(each, Mission)))
    return next((mission for mission in known if mission.key == key), None)


def latest_squad() -> Path | None:
    """Return the file of the campaign's squad as it now is. There is none until the campaign has begun."""
    keys = [*(path.stem for path in sorted(folders.CAMPAIGN.glob("*.yaml"))), _AFTER_THE_LAST]
    return next((path for path in map(squad_path, reversed(keys)) if path.exists()), None)


def without_milestones(squad: Team) -> Team:
    """Return the squad without its milestones, which would slow it in later missions that cannot drop them."""
    return replace(squad, milestones=(), brains_set_aside=())


class CampaignProgress:
    def __init__(self) -> None:
        self.missions, self._saved = shipped_missions(), read_progress()

    def medal_of(self, mission: Mission) -> Medal | None:
        return self._saved.medals.get(mission.key)

    def is_done(self, mission: Mission) -> bool:
        return mission.key in self._saved.medals or mission.key in self._saved.skipped

    def is_open(self, mission: Mission) -> bool:
        is_first_or_own = mission not in self.missions[1:]
        return is_first_or_own or self.is_done(mission) or self.is_done(self.missions[self.missions.index(mission) - 1])

    def next_mission(self) -> Mission | None:
        return next((mission for mission in self.missions if not self.is_done(mission)), None)

    def squad_for(self, mission: Mission, seed: int) -> Team:
        """Return the squad that enters a mission. A player's own mission gets the campaign's latest squad."""
        earlier = self.missions[: self.missions.index(mission) + 1] if mission in self.missions else self.missions
        keys = [each.key for each in earlier] + [_AFTER_THE_LAST] * (mission not in self.missions)
        path = next((path for path in map(squad_path, reversed(keys)) if path.exists()), None)
        return TEAMS.read(path) if path else Team.random(SQUAD_NAME, seed)

    def found_squad(self, name: str, insignia: Insignia, seed: int) -> None:
        TEAMS.save(squad_path(self.missions[0].key), replace(Team.random(name, seed), insignia=insignia))

    def squads_by_mission(self) -> dict[str, Path]:
        """Return the squad that came out of each passed mission, by the mission's name."""
        keys = [*(mission.key for mission in self.missions[1:]), _AFTER_THE_LAST]
        paths = zip(self.missions, map(squad_path, keys), strict=True)
        return {mission.level.name: path for mission, path in paths if path.exists()}

    def record_pass(self, mission: Mission, medal: Medal | None, squad: Team) -> None:
        """Record a pass, or with no medal a skip. The squad is saved first, so that no open mission lacks one.

        It goes on to the next mission unless that has been passed. Then it joins the library, and so does a squad
        that has finished the campaign or a mission of the player's own.
        """
        squad, latest = without_milestones(squad), latest_squad()
        squad = with_career_from(squad, latest) if latest else squad
        later = self.missions[self.missions.index(mission) + 1 :] if mission in self.missions else None
        if later is not None and not (later and self.is_done(later[0])):
            TEAMS.save(squad_path(later[0].key if later else _AFTER_THE_LAST), squad)
        if not later or self.is_done(later[0]):
            add_team(replace(squad, name=f"{squad.name[:25]}, {mission.level.name[:30]}"))
        self._saved = add_to_progress(mission.key, medal)
