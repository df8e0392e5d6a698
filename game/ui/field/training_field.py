"""The large view of a team in training, with all that is marked on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.art import palette
from game.art.painter import Painter
from game.files.preferences import Preferences
from game.play.training.workspace import WorkspaceFrame
from game.rules.exploration import Exploration
from game.sim.state import TICKS_PER_SECOND
from game.ui.field import ghosts, overlays
from game.ui.field.panes import Panes
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect


@contextmanager
def drawing(
    frame: WorkspaceFrame, panes: Panes, preferences: Preferences, rect: Rect, blend: float, selected_slot: int | None
) -> Iterator[None]:
    """Draw the field. What the caller paints inside the `with` lies on top."""
    view, radius = panes.main, frame.task.robot.radius
    champion, selected = (_robot_on_show(view, slot) for slot in (frame.population.champion, selected_slot))
    if (followed := champion if selected is None else selected) is not None:
        view.follow(view.poses.x[followed], view.poses.y[followed])
    tints = overlays.tints(frame, preferences.colouring, frame.field)
    heat = frame.charts.heat if preferences.heat_map and not panes.has_bouts else None
    if frame.task.sliders.get("explore"):
        overlays.draw_visited_ground(view.floor_painter, frame.field.rules[Exploration.name])
    with view.drawing(rect, blend, frame.task.goal, tints, heat, preferences.trails):
        if champion is not None:
            overlays.draw_crown(view.painter, view.poses, champion, px(1) / view.camera.scale, radius)
        if followed is not None:
            brain = frame.population.members[followed // frame.task.robots_per_brain]
            view.name_tag(*view.poses.of_row(followed)[:2], frame.names.robot(brain.id))
        if selected is not None:
            overlays.draw_senses(view.painter, view.field, view.poses, selected, frame.senses)
            overlays.draw_selection(view, selected)
        yield


def draw_ghosts(painter: Painter, frame: WorkspaceFrame, blend: float, with_takes: bool) -> None:
    """Draw the record laps and the takes. All ghosts start together, and again when the last has arrived."""
    paths = [(lap.poses, palette.GHOST) for lap in frame.laps.records]
    for take in [take for take in frame.recording if with_takes and take.level == frame.task.name][-5:]:
        ghosts.draw_path(painter, take.poses, palette.faded(palette.GOOD, 0.4))
        paths.append((take.poses, palette.faded(palette.GOOD, 0.7)))
    loop = max((len(poses) for poses, _ in paths), default=0) + TICKS_PER_SECOND
    for poses, colour in paths:
        ghosts.draw_ghost(painter, frame.task, poses, (frame.ticks + blend) % loop, colour)


def _robot_on_show(view: FieldView, slot: int | None) -> int | None:
    if slot is None:
        return None
    robot = view.field.lead_robot(slot)
    return robot if view.field.scene.bodies[robot]["alive"] and view.field.copy_of[robot] == view.copy else None
