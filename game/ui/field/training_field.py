"""The large view of a team in training, with all that is marked on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.files.preferences import Preferences
from game.play.training.workspace import Workspace
from game.sim.state import TICKS_PER_SECOND
from game.ui import palette
from game.ui.field import overlays, racing
from game.ui.field.painter import Painter
from game.ui.field.panes import Panes
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect


@contextmanager
def drawing(
    workspace: Workspace, panes: Panes, preferences: Preferences, rect: Rect, blend: float, selected_slot: int | None
) -> Iterator[None]:
    """What the caller paints inside the `with` lies on top."""
    view, training, radius = panes.main, workspace.training, workspace.task.robot.radius
    champion, selected = (_robot_on_show(workspace, view, slot) for slot in (training.champion(), selected_slot))
    if (followed := champion if selected is None else selected) is not None:
        view.follow(view.poses.x[followed], view.poses.y[followed])
    tints = overlays.tints(workspace, preferences.colouring, training.drill)
    heat = workspace.progress.heat if preferences.heat_map and not panes.has_bouts else None
    with view.drawing(rect, blend, workspace.task.goal, tints, heat, preferences.trails):
        if champion is not None:
            overlays.draw_crown(view.painter, view.poses, champion, px(1) / view.camera.scale, radius)
        if selected is not None:
            overlays.draw_senses(view.painter, view.world, view.poses, selected, training.senses)
            overlays.draw_selection(view.painter, view.poses, selected, radius)
        yield


def draw_ghosts(painter: Painter, workspace: Workspace, blend: float, with_takes: bool) -> None:
    """All set off together, and again when the last has arrived."""
    training, task, keeper = workspace.training, workspace.task, workspace.timekeepers.get(workspace.training.focus)
    ghosts = [(lap.poses, palette.GHOST) for lap in keeper.records] if keeper and keeper.track == task.track else []
    for take in [take for take in training.recording if with_takes and take.level == task.name][-5:]:
        racing.draw_path(painter, take.poses, palette.faded(palette.GOOD, 0.4))
        ghosts.append((take.poses, palette.faded(palette.GOOD, 0.7)))
    loop = max((len(poses) for poses, _ in ghosts), default=0) + TICKS_PER_SECOND
    for poses, colour in ghosts:
        racing.draw_ghost(painter, task, poses, (training.ticks + blend) % loop, colour)


def _robot_on_show(workspace: Workspace, view: FieldView, slot: int | None) -> int | None:
    if slot is None:
        return None
    robot = workspace.training.drill.lead_robot(slot)
    body = view.world.scene.bodies[robot]
    return robot if body["alive"] and body["bout"] == view.bout else None
