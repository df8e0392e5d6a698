"""A brain, live: named inputs on the left, actions on the right, and links as bright as the signal on them."""

from collections.abc import Sequence

from imgui_bundle import imgui

from game.art import palette
from game.play.training.session import TrainingFrame
from game.sim.definition import Point
from game.sim.senses import SENSES, inputs_of, robot_interface
from game.sim.state import ACTIONS
from game.ui import theme, widgets
from game.ui.theme import px
from game.ui.widgets import Rect
from neat import BIAS, Topology
from neat.genome import in_mode, is_hidden, split_mode

_FAINTEST_LINK = 0.06
_MAX_LINKS_DRAWN = 60
_PLAIN_WORDS = {
    "bearing_sin": "to the left",
    "bearing_cos": "in front",
    "nearness": "is near",
    "_radar": " seen",
    "heading_sin": "heads left",
    "heading_cos": "heads my way",
    "facing_sin": "looks aside",
    "facing_cos": "faces me",
    "long_": "far wall ",
    BIAS: "always on",
}


def draw(frame: TrainingFrame, slot: int) -> None:
    """Draw a brain. Senses that have nothing on the field to sense always read 0, and are left out."""
    field, genome, senses = frame.fields[frame.task_of[slot]], frame.population.brains[slot], frame.senses
    if not field.networks:
        return
    activations, mode = field.networks.activations(robot := field.lead_robot(slot)), field.networks.active_modes[robot]
    inputs = [*inputs_of(sense for sense in senses if SENSES[sense].needs in field.features), BIAS]
    modes = genome.topology.modes
    names = robot_interface(senses).outputs
    outputs, acting = genome.topology.outputs(names), [in_mode(name, modes[mode]) for name in names]
    room = imgui.get_content_region_avail()
    row_height = min(max((room.y - px(4)) // len(inputs), px(12)), px(18))
    imgui.dummy((room.x, max(row_height * len(inputs), px(15) * len(outputs), px(110))))
    rect, hovered = widgets.last_rect(), imgui.is_item_hovered()
    widgets.on_screen["Network"] = rect
    places = _places(genome.topology, inputs, outputs, rect)
    mouse = imgui.get_mouse_pos()
    nearest = min(places, key=lambda node: abs(places[node][0] - mouse.x) / 8 + abs(places[node][1] - mouse.y))
    focus = nearest if hovered else None

    canvas = imgui.get_window_draw_list()
    links = [
        (link, weight if focus else weight * activations[link.source])
        for link, weight, enabled in genome.genes()
        if enabled and link.source in places and (not focus or focus in (link.source, link.target))
    ]
    # Brains differ widely in the size of their weights, so links are drawn relative to this brain's.
    unit = max(float(abs(genome.weights).sum()) / max(len(genome.weights), 1), 1)
    links = [(link, signal / unit) for link, signal in links]
    for link, signal in sorted(links, key=lambda pair: abs(pair[1]))[-_MAX_LINKS_DRAWN:]:
        if focus or abs(signal) > _FAINTEST_LINK:
            ink, start, end = _signal_colour(signal / 2, least=0.12), places[link.source], places[link.target]
            thickness = px(1) * (1 + min(abs(signal) / 3, 1))
            if link.delayed:
                bends = (start[0] + px(24), start[1] - px(26)), (end[0] - px(24), end[1] - px(26))
                canvas.add_bezier_cubic(start, *bends, end, ink, thickness, 12)
            else:
                canvas.add_line(start, end, ink, thickness)
    with theme.font(12.5):
        half_line = imgui.get_text_line_height() / 2
        for node, (x, y) in places.items():
            radius = px(7) if node in acting else px(4)
            rim = widgets.packed(palette.STEEL if is_hidden(node) else palette.EDGE)
            canvas.add_circle_filled((x, y), radius + px(1), rim, 12)
            canvas.add_circle_filled((x, y), radius, _signal_colour(activations[node]), 12)
            colour = palette.TEXT if node == focus or node in acting else palette.MUTED
            if node in outputs:
                name, number = split_mode(node)
                label = f"{name} {modes.index(number) + 1}" if modes[1:] else name
                widgets.write(x + px(11), y - half_line, label, colour)
            elif node in inputs:
                widgets.write(x - px(9), y - half_line, _label_of(node), colour, align=1)
    if focus:
        name = f"{_label_of(focus)} ({focus})" if focus in (*inputs, *outputs) else "hidden neuron"
        legend = "Amber is positive, blue negative. Curved links read the last tick."
        widgets.tooltip(f"{name}: {activations[focus]:+.2f}\n{legend}")


def _label_of(node: str) -> str:
    """Return an input or an output in plain words. A bearing's sine and cosine say how far to the left and ahead."""
    name = node.removeprefix("classic_").partition("@")[0]
    for technical, plain in _PLAIN_WORDS.items():
        name = name.replace(technical, plain)
    return name.replace("_", " ")


def _signal_colour(value: float, least: float = 0.0) -> int:
    return widgets.packed(palette.faded(palette.ACCENT if value > 0 else palette.BLUE, min(least + abs(value), 1)))


def _places(topology: Topology, inputs: Sequence[str], outputs: Sequence[str], rect: Rect) -> dict[str, Point]:
    depths = {node: topology.depths.get(node, 1) for node in topology.hidden}
    hidden = [[node for node in depths if depths[node] == depth] for depth in sorted(set(depths.values()))]
    layers = [inputs, *hidden, outputs]
    left, right = rect.x + px(142), rect.right - px(38 if len(outputs) == len(ACTIONS) else 60)
    return {
        node: (left + (right - left) * column / (len(layers) - 1), rect.y + rect.height * (row + 0.5) / len(layer))
        for column, layer in enumerate(layers)
        for row, node in enumerate(layer)
    }
