"""A mistyped level is refused with its line and the likely fix. It is never played as some other level."""

import re
from pathlib import Path

import pytest

from game.errors import FileError
from game.files.level import read_level, write_level
from game.files.library import LEVELS
from game.files.mission import read_mission

SAMPLES = Path(__file__).parents[1] / "samples"
SPAWN = "spawn: {at: [100, 100]}\n"
TRACK = "track: {points: [[400, 120], [640, 160], [690, 420], [170, 500]]}\n"


@pytest.fixture
def typed(tmp_path):
    def typed(text):
        (tmp_path / "typed.yaml").write_text(text, "utf-8")
        return tmp_path / "typed.yaml"

    return typed


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("sliders: {hit_target: 1, avoid_fire:1}", 2, "did you mean 'avoid_fire: 1'?"),
        ("sliders: {hit_target: 1, avoid_fire: 0,6}", 2, "write 0.6"),
        ("sliders: {avoid_fire: -0,25, hit_target: 1}", 2, "write -0.25"),
        ("sliders:\n  avoid_fire: 0,6", 3, "write 0.6"),
        ("sliders:\n  avoid_fire:1", 2, "write 'avoid_fire: 1'"),
        ("sliders:\n  avoid_fire:1\n  hit_target: 1", 3, "write 'avoid_fire: 1'"),
        ("sliders:\n  hit_target: 1\n  avoid_fire:1\n", 4, "write 'avoid_fire: 1'"),
        ("sliders:\n  avoid_fire:\n", 3, "avoid_fire: has no value"),
        ("robot: {gun: {range:420}}", 2, "did you mean 'range: 420'?"),
        ("robot: {health: 1,000}", 2, "write 1.000, or 1000"),
        ("robot: {gun: null}", 2, "write 'gun: {range: 0}'"),
        ("pillars: [{at: [400, 400], radius=10}]", 2, "did you mean 'radius: 10'?"),
        ("pillars: [{at: [400, 400], raduis 10}]", 2, "did you mean 'radius: 10'?"),
        ("pillars: [{at: [400, 400], radius}]", 2, "radius: has no value"),
        ("pillars: [{at:[400, 400]}]", 2, "write 'at: [400, 400]'"),
        ("enemies: [{kind:turret, at: [400, 400]}]", 2, "did you mean 'kind: turret'?"),
        ("wals:", 2, "did you mean 'walls'?"),
        ("wals: null", 2, "did you mean 'walls'?"),
        ("lifetime:", 2, "lifetime: has no value"),
        ("lifetime = 20\npareto: true", 2, "write 'lifetime: 20'"),
        ("tasks:\n- {name: Fight, then flee}\n- {}", 3, "put the whole text in quotes"),
        ("tasks:\n- {}\n- lifetme:", 4, "did you mean 'lifetime'?"),
    ],
)
def test_a_typo_gives_its_line_and_the_likely_fix(typed, text, line, fix):
    with pytest.raises(FileError) as refusal:
        read_level(typed(SPAWN + text))
    assert f"typed.yaml: line {line}: " in str(refusal.value)
    assert fix in str(refusal.value)


def test_sections_lists_and_text_may_be_left_empty(typed):
    empty = "name:\ndescription: ~\nwalls:\nflags: null\nsliders:\ngoal:\nrobot:\n  gun:\n  wheels:\ntasks:\nmission:\n"
    assert read_level(typed(SPAWN + empty)) == read_level(typed(SPAWN))
    assert read_level(typed(TRACK + empty)) == read_level(typed(TRACK))


def test_null_takes_away_what_a_task_or_a_car_would_otherwise_get(typed, tmp_path):
    tasks = read_level(typed(SPAWN + "goal: {reach: flag}\ntasks:\n- goal: null\n- goal:\n")).tasks
    assert [task.goal and task.goal.reach for task in tasks] == [None, "flag"]
    oval = LEVELS.named("oval")
    write_level(tmp_path / "saved.yaml", oval.changed(robot=oval.first_task.robot.changed(wheels=None)))
    assert read_level(tmp_path / "saved.yaml").first_task.robot.wheels is None


SLIPS = {
    "no space": (r"(?<=[a-z]): (?=\S)", ":"),
    "equals sign": (r"(?<=[a-z]): (?=\S)", "="),
    "no colon": (r"(?<=[a-z]): (?=\S)", " "),
    "decimal comma": (r"(?<=\d)\.(?=\d)", ","),
    "no number": (r"(?<=: )-?[\d.]+(?=[,}\n])", ""),
    "misspelt and empty": (r": [^][{},\n]+(?=[,}\n])", "x: "),
}


@pytest.mark.parametrize(("pattern", "slip"), SLIPS.values(), ids=SLIPS)
@pytest.mark.parametrize(("sample", "read"), [("level.yaml", read_level), ("mission.yaml", read_mission)])
def test_no_slip_at_any_place_of_a_file_gives_another_level(typed, sample, read, pattern, slip):
    text = re.sub(r"#.*", "", (SAMPLES / sample).read_text("utf-8"))
    clean, places = read(typed(text)), list(re.finditer(pattern, text))
    assert places
    for place in places:
        try:
            result = read(typed(text[: place.start()] + slip + text[place.end() :]))
        except FileError:
            continue
        assert result == clean, text[place.start() - 30 : place.end() + 30]


def test_a_level_copied_from_a_web_page_reads_like_a_clean_one(typed):
    clean = f"name: Two words\n{SPAWN}sliders:\n  avoid_fire: 0.5\n"
    expected = read_level(typed(clean))
    assert read_level(typed(clean.replace(" ", "\xa0"))) == expected
