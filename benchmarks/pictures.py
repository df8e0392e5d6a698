"""Screenshots of every screen and terrain, and the clips in the README."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from game.art.artist import FieldArtist
from game.art.camera import Camera, Rect
from game.art.clip import SECONDS_PER_FRAME, as_gif, battle_frames, training_frame, write_clip
from game.art.emblems import liveries_of
from game.files.library import LEVELS, TEAMS, add_team
from game.model.insignia import Insignia
from game.model.team import Team
from game.play.matches.battle import Battle
from game.play.matches.recorder import BattleRecorder
from game.play.training.workspace import Workspace

if TYPE_CHECKING:
    from tests.ui.harness import Player

_DOCS = Path(__file__).parents[1] / "docs"
_BATTLES = {
    "desert": ("Trenches", "Phalanx", 3.5),
    "forest": ("Ruins", "Battery", 9),
    "snow": ("Three gates", "Sharpshooters", 4),
    "foundry": ("Pillars", "Bulwark", 3),
    "yard": ("Crate yard", "Raiders", 2),
}


def clips() -> None:
    """Make docs/battle.gif and docs/learning.gif anew."""
    battle = Battle(LEVELS.stock("pillars"), TEAMS.stock("Legion"), TEAMS.stock("Phalanx"), seed=1)
    write_clip(_DOCS / "battle.gif", as_gif(battle_frames(BattleRecorder(battle).finish())))
    workspace, camera, frames = (
        Workspace(LEVELS.stock("around-the-wall"), Team.random("Random brains", 0), 0),
        Camera(),
        [],
    )
    artist = FieldArtist(workspace.frame().field, liveries_of(workspace.training.insignia))
    camera.frame(Rect(0, 0, 720, 480), workspace.level.first_task.size)
    camera.look_at(400, 410, 1.1)
    for _ in range(200):
        for _ in range(3):
            workspace.advance(4)
            artist.take((frame := workspace.frame()).field, SECONDS_PER_FRAME / 3)
        artist.paint(camera, goal=frame.task.goal, trails=False)
        frames.append(training_frame(frame, artist.finish(camera.bounds)))
    write_clip(_DOCS / "learning.gif", as_gif(frames))


def screenshots(folder: Path, width: int = 1280, height: int = 720) -> None:
    """Save a picture of every screen and terrain. It needs a display: without one, run it under xvfb-run."""
    from tests.ui.harness import Player

    player = Player((width, height))
    folder.mkdir(parents=True, exist_ok=True)

    def shoot(name: str, *clicks: str, seconds: float = 0) -> None:
        player.go(*clicks)
        player.send("on_mouse_motion", width // 2, height - 2, 0, 0)
        player.wait(3 + round(20 * seconds), 1 / 20)
        number = len(list(folder.glob("*.png"))) + 1
        Image.fromarray(player.pixels()[::-1].astype(np.uint8)).save(folder / f"{number:02} {name}.png")

    shoot("menu", seconds=14)
    shoot("missions", "Campaign")
    shoot("founding", "Start mission")
    shoot("mission", "Move out", seconds=2)
    shoot("exam", "Take the exam", seconds=1)
    shoot("guide", "Mission", "Field guide", seconds=1)
    shoot("setup", "Back", "Missions", "Menu", "Train", "Turret run (stock)")
    _tour_of_training(player, shoot)
    add_team(
        replace(
            TEAMS.stock("Legion"),
            name="Night Owls",
            insignia=Insignia(serial=7, colour="teal", trim="lemon", emblem="wings"),
        )
    )
    shoot("line-up", "Menu", "Battle", "Blue team", "Night Owls (yours)")
    for terrain, (arena, rival, seconds) in _BATTLES.items():
        player.choose("Red team", f"{rival} (stock)")
        player.choose("Arena", f"{arena} (stock)")
        shoot(f"battle in {terrain}", "Fight", seconds=seconds)
        player.click("Time", share=1)
        shoot(f"report in {terrain}", seconds=1.5)
        player.click("Change teams")
    shoot("teams", "Menu", "Teams", "Night Owls")
    shoot("army", "Menu", "Army", "Add to army", seconds=2)
    shoot("deployment", "Deployment")
    shoot("sparring", "Menu", "Spar")
    shoot("tournament", "Menu", "Tournament", "Add all stock teams")
    shoot("territory", "Menu", "Territory", "Start", "Go", seconds=6)
    shoot("race", "Menu", "Race", "A team", "Start", seconds=6)
    shoot("settings", "Settings")
    player.close()


def _tour_of_training(player: Player, shoot: Callable[..., None]) -> None:
    player.click("Start training")
    if player.dialog:
        player.click("Discard it")
    player.click("Pause")
    player.play_for(90)
    shoot("training", "1x", seconds=4)
    shoot("champion", "Champion", seconds=1)
    shoot("folded", "Fold the left panel", "Fold the right panel", seconds=3)
    shoot("teaching", "Fold the left panel", "Fold the right panel", "Teach", "Drive and record")
    shoot("squads", "Training", "ramming", "1x", seconds=6)
    shoot("lost battle", "Menu", "Battle", "Red team", "Regulars (stock)", "Fight", seconds=40)
    shoot("counter drill", "Train against this", seconds=4)
