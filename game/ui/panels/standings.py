"""A tournament's table: a row for each team, with its record and then its results against every other."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from imgui_bundle import imgui

from game.art import palette
from game.files.results import Results, Standing
from game.ui import theme, widgets
from game.ui.theme import px
from game.ui.widgets import Rect

_RANK, _MIN_NAMES, _RECORD = 32, 178, 190
_MAX_NAMES_SHARE = 0.45
_FEW_TEAMS = 12


def draw(results: Results) -> tuple[Standing, Standing] | None:
    """Draw the table, and return the two teams of a clicked cell. Only the visible cells are drawn."""
    widgets.note(
        "Each cell has the wins of the row's team against the team whose number is on the diagonal. Click one to watch."
    )
    teams, room = results.standings, imgui.get_content_region_avail().x
    text_size, row = (theme.BODY, px(34)) if len(teams) <= _FEW_TEAMS else (theme.SMALL, px(23))
    with theme.font(text_size):
        names = frozenset(own.name for own in teams)
        labels, names_width = _fit_names(names, max(room * _MAX_NAMES_SHARE, px(_MIN_NAMES)), px(text_size))
    record_from = px(_RANK + 4) + max(names_width, px(_MIN_NAMES))
    cells_from = record_from + px(_RECORD)
    cell = min(max((room - cells_from - px(12)) // len(teams), px(20)), px(46))
    imgui.begin_child("Standings", window_flags=imgui.WindowFlags_.horizontal_scrollbar)
    corner, size, scroll = imgui.get_window_pos(), imgui.get_window_size(), (imgui.get_scroll_x(), imgui.get_scroll_y())
    clicked = imgui.invisible_button("Table", (cells_from + cell * len(teams), row * (len(teams) + 1)))
    is_hovered, mouse, pointed = imgui.is_item_hovered(), imgui.get_mouse_pos(), None
    pointed_team = None
    first_row, first_column = -int(-scroll[1] // row), -int(-scroll[0] // cell)
    places = range(first_column, min(len(teams), first_column + int((size.x - cells_from) // cell) + 1))
    with theme.font(text_size):
        inset = (row - imgui.get_text_line_height()) // 2
        _draw_record(corner.x, corner.y + inset, record_from, ("", "Team", "Rating", "Won-lost-drawn"), palette.MUTED)
        for column, place in enumerate(places):
            x = corner.x + cells_from + (column + 0.5) * cell
            widgets.write(x, corner.y + inset, str(place + 1), palette.MUTED, 0.5)
        for line, own in enumerate(teams[first_row : first_row + int(size.y // row)], 1):
            y, record = corner.y + line * row, "-".join(map(str, own.record))
            text = str(own.rank), labels[own.name], str(own.rating), record
            _draw_record(corner.x, y + inset, record_from, text, palette.TEXT)
            widgets.on_screen[f"Team {labels[own.name]}"] = Rect(corner.x, y, cells_from, row)
            if is_hovered and mouse.x < corner.x + cells_from and y <= mouse.y < y + row:
                pointed_team = own
            for column, place in enumerate(places):
                rect = Rect(corner.x + cells_from + column * cell, y, cell - 1, row - 1)
                if place == first_row + line - 1:
                    widgets.write(rect.x + cell / 2, y + inset, str(place + 1), palette.MUTED, 0.5)
                if (share := own.share_against(place)) is None:
                    widgets.fill(rect, palette.faded(palette.RAISED, 0.5))
                    continue
                colour = palette.BLUE if share > 0.5 else palette.RED if share < 0.5 else palette.STEEL_DARK
                if is_hovered and rect.x <= mouse.x <= rect.right and rect.y <= mouse.y <= rect.bottom:
                    colour, pointed = palette.ACCENT, (own, place)
                widgets.fill(rect, palette.faded(colour, 0.65))
                widgets.write(rect.x + cell / 2, y + inset, str(own.wins[place]), align=0.5)
                widgets.on_screen[f"Cell {first_row + line}, {place + 1}"] = rect
    imgui.end_child()
    if pointed_team:
        widgets.tooltip(f"{pointed_team.name}\n\nFile: {pointed_team.file}")
    if not pointed:
        return None
    own, place = pointed
    record = f"won {own.wins[place]}, lost {own.losses[place]}, drew {own.draws[place]}"
    widgets.tooltip(f"{own.name} against {teams[place].name}: {record}. Click to watch.")
    return (own, teams[place]) if clicked else None


@lru_cache(maxsize=1)
def _fit_names(names: frozenset[str], width: float, _font_size: float) -> tuple[dict[str, str], float]:
    """Return each name's label in the current font, and the widest label's width. Different names stay different."""
    groups = defaultdict(list)
    for name in sorted(names):
        groups[_without_middle(name, width)].append(name)
    labels = {}
    for label, alike in groups.items():
        shared = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False)))
        for name in alike:
            labels[name] = label if len(alike) == 1 else _without_middle(f"…{name[max(shared - 8, 0) :]}", width)
    return labels, max(imgui.calc_text_size(label).x for label in labels.values())


def _without_middle(name: str, width: float) -> str:
    """Shorten a name to fit. Its start is usually the pupil's folder, and its end the file."""
    label, kept = name, min(len(name) // 2, 100)
    while kept and (actual := imgui.calc_text_size(label).x) > width:
        kept = min(kept - 1, int(len(label) / 2 * width / actual))
        label = f"{name[:kept]}…{name[len(name) - kept :]}"
    return label


def _draw_record(x: float, y: float, record_from: float, text: Sequence[str], colour: palette.Colour) -> None:
    rank, name, rating, record = text
    widgets.write(x + px(22), y, rank, palette.MUTED, align=1)
    widgets.write(x + px(_RANK), y, name, colour)
    widgets.write(x + record_from + px(44), y, rating, colour, align=1)
    widgets.write(x + record_from + px(_RECORD - 12), y, record, colour, align=1)
