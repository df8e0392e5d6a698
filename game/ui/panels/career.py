"""What a squad can be proud of: its trophies, its rating, and its champion's record and family tree."""

from itertools import pairwise

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.files.ladder import ladder
from game.model.career import Career, FighterRecord
from game.model.insignia import Names
from game.model.team import Pedigree
from game.play.training.charts import ChartMarker
from game.ui import icons, theme, widgets
from game.ui.panels import plot
from game.ui.theme import px

_TROPHIES_PER_ROW, _SECONDS_UNTIL_STALE = 8, 150
_RATING_TIP = (
    "Where it stands on the ladder of stock armies. A copy of it fights them out of sight, in nine arenas. "
    "A rating can be off by 60 or so."
)


def draw_trophies(career: Career) -> None:
    """Draw a cup for each rung of the ladder, in gold once the squad has beaten that rung."""
    width = widgets.share_of_row(_TROPHIES_PER_ROW)
    for index, name in enumerate(ladder()):
        if index % _TROPHIES_PER_ROW:
            imgui.same_line()
        imgui.dummy((width, px(26)))
        rect, win = widgets.last_rect(), career.trophies.get(name)
        tip = (
            f"Beat the {name} in {win.arena}, after {widgets.clock(win.seconds_trained)} of training."
            if win
            else f"Beat the {name} to win this."
        )
        widgets.explain(f"Trophy {name}" if win else f"No trophy {name}", tip)
        with theme.font(26):
            widgets.write(
                rect.centre_x, rect.y, icons.TOURNAMENT, palette.MEDALS["gold"] if win else palette.HOVERED, align=0.5
            )


def draw_rating(career: Career, height: float, now: float = 0, marks: tuple[ChartMarker, ...] = ()) -> None:
    """Chart the ratings up to `now`. At high speed the latest may be much older, and then says when it was taken."""
    seconds, ratings = np.array(career.ratings).T
    rival = min(ladder(), key=lambda name: abs(ladder()[name].rating - ratings[-1]))
    widgets.fact(
        "Rating" if now - seconds[-1] < _SECONDS_UNTIL_STALE else f"Rating at {widgets.clock(seconds[-1])}",
        f"{ratings[-1]:.0f}, near the {rival}",
        _RATING_TIP,
        palette.ACCENT,
        name="Chart: Rating",
    )
    limits = 100 * min(ratings.min() // 100, 0), 100 * max(ratings.max() // 100 + 1, 4)
    plot.draw(
        "Rating", seconds, [plot.Line(ratings, palette.ACCENT, has_dots=len(ratings) < 30)], limits, height, marks
    )


def record_of(career: Career, name: str) -> str:
    own = career.fighters.get(name, FighterRecord())
    kills, battles = f"{own.kills} kill{'s' * (own.kills != 1)}", f"{own.battles} battle{'s' * (own.battles != 1)}"
    return f"{kills} in {battles}" if own.battles else "no battles yet"


def draw_family_tree(brain_id: int, pedigree: Pedigree, names: Names, living: set[int], generations: int) -> None:
    """Draw a brain on the left, and some generations of its ancestors to the right. Those that are gone are grey."""
    if not pedigree.get(brain_id):
        widgets.note("It is a founder, and has no parents on record.")
        return

    def parents_of(id_: int, depth: int) -> tuple[int, ...]:
        return pedigree.get(id_, ()) if depth < generations else ()

    def rows_of(id_: int, depth: int) -> int:
        return sum(rows_of(parent, depth + 1) for parent in parents_of(id_, depth)) or 1

    row, canvas = px(19), imgui.get_window_draw_list()
    imgui.dummy((imgui.get_content_region_avail().x, row * rows_of(brain_id, 0)))
    widgets.explain(
        "Family tree", "Its parents, and theirs. Those in grey have been replaced. A brain may have one parent, or two."
    )
    rect, ink = widgets.last_rect(), widgets.packed(palette.STEEL_DARK)
    column = min(rect.width / (generations + 1), px(130))

    def draw_branch(id_: int, depth: int, top: float) -> float:
        """Return the height at which the brain's name stands."""
        x, y, name = (
            rect.x + depth * column,
            top + row * rows_of(id_, depth) / 2,
            widgets.shortened(names.robot(id_), column - px(12)),
        )
        colour = palette.ACCENT if not depth else palette.TEXT if id_ in living else palette.MUTED
        widgets.write(x, y - imgui.get_text_line_height() / 2, name, colour)
        for parent in parents_of(id_, depth):
            parent_y, fork = draw_branch(parent, depth + 1, top), x + column - px(8)
            corners = (
                (x + imgui.calc_text_size(name).x + px(3), y),
                (fork, y),
                (fork, parent_y),
                (fork + px(5), parent_y),
            )
            for start, end in pairwise(corners):
                canvas.add_line(start, end, ink)
            top += row * rows_of(parent, depth + 1)
        return y

    with theme.font(12.5 if column < px(110) else theme.SMALL):
        draw_branch(brain_id, 0, rect.y)
