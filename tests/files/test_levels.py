from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError
from game.files.level import read_level, write_level
from game.files.library import LEVELS

SAMPLE = Path(__file__).parents[1] / "samples" / "level.yaml"
REFERENCE = Path(__file__).parents[3] / "shared" / "levels"
SPAWN = "spawn: {at: [100, 100]}\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "my level.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_level(path)

    return read


def test_only_a_spawn_is_needed(read):
    level = read(SPAWN)
    assert (level.name, level.first_task.size, level.first_task.lifetime, level.first_task.goal) == (
        "my level",
        (800, 800),
        10,
        None,
    )


@pytest.mark.parametrize("path", [SAMPLE, *LEVELS.shipped()], ids=lambda path: path.stem)
def test_a_level_survives_saving(path, tmp_path):
    write_level(tmp_path / "copy.yaml", read_level(path))
    assert read_level(tmp_path / "copy.yaml") == read_level(path)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference levels are not beside this checkout")
@pytest.mark.parametrize("name", ["seek-flag", "seek-enemy", "around-the-wall", "maze"])
def test_the_reference_levels_ship_unchanged(name):
    assert LEVELS.named(name).changed(description="", terrain="yard") == read_level(REFERENCE / f"{name}.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_editors_read_the_same(read, encoding):
    assert read(SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)) == read_level(SAMPLE)


@pytest.mark.parametrize("number", ["550", "550.0", "5.5e2", "0550", "'550'", "+550"])
def test_numbers_as_people_type_them(read, number):
    assert read(f"spawn: {{at: [{number}, 100]}}").first_task.spawn.at == (550, 100)


@pytest.mark.parametrize("name", ["no", "2027", "1.50", "12:30", "Élan"])
def test_names_stay_text(read, name, tmp_path):
    level = read(f"name: {name}\n{SPAWN}")
    write_level(tmp_path / "copy.yaml", level)
    assert level.name == read_level(tmp_path / "copy.yaml").name == name


def test_empty_keys_anchors_and_merges_work(read):
    level = read(SPAWN + "walls:\nenemies:\n- &t {kind: turret, at: [9, 9], arc: 40}\n- {<<: *t, at: [50, 9]}\n")
    assert [(turret.at, turret.arc) for turret in level.first_task.enemies] == [((9, 9), 40), ((50, 9), 40)]


LAUGHS = "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"{key}: &{key} [{', '.join(['*' + last] * 9)}]\n" for last, key in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("just some words", "is not a level"),
        ("name: x", "spawn: is missing"),
        (SPAWN + "wals: []", "line 2: unknown key 'wals'; did you mean 'walls'?"),
        (
            SPAWN + "sliders: {aproach_flag: 1}",
            "line 2: sliders: unknown slider 'aproach_flag'; did you mean 'approach_flag'?",
        ),
        (SPAWN + "sliders: {hit_target: 2}", "sliders hit_target: should be at most 1, not '2'"),
        (
            SPAWN + "enemies:\n- {kind: turet, at: [1, 1]}",
            "line 3: enemies #1: unknown kind 'turet'; did you mean 'turret'?",
        ),
        (SPAWN + "enemies:\n- {kind: turret, at: [1, 1], arc: x}", "line 3: enemies #1 arc: should be a number"),
        (
            SPAWN + "flags:\n- {at: [1, 1]}\n- {at: [900, 1]}",
            "line 4: flags #2: (900, 1) is outside the 800 by 800 field",
        ),
        (SPAWN + "flags: [{at: [1]}]", "flags #1 at: should be two numbers"),
        (SPAWN + "flags: [{at: [1, 2, 3]}]", "flags #1 at: should be two numbers"),
        (SPAWN + "pillars: [{at: [100, 110]}]", "line 1: spawn: the spawn's centre is inside a wall"),
        (SPAWN + "lifetime: 0", "lifetime: should be at least 1"),
        (SPAWN + "lifetime: nan", "lifetime: should be"),
        (SPAWN + "lifetime: 5\nlifetime: 6", "line 3: 'lifetime' is given twice"),
        (SPAWN + "walls: [{from: [1, 1], to: [5,", "line 2: is cut off"),
        (SPAWN + "walls: [{from: [1, 1]]\nlifetime: 5", "line 2: is not valid YAML"),
        (SPAWN + "version: 9\nhills: []", "saved by a newer Neurosquad, in level format 9"),
        ("- " * 100_000, "nested too deeply"),
        (SPAWN + "walls:\n\t- {from: [1, 1], to: [5, 5]}", "line 3: has a tab"),
        (SPAWN + "walls: [" + "{from: [1, 1], to: [5, 5]}," * 1001 + "]", "has 1001 items, and the limit is 1000"),
        ("name: caf\xe9\n".encode("cp1252"), "save it again as UTF-8"),
        (LAUGHS, "counting each use of an alias"),
        ("a: &a [*a]", "nested too deeply"),
        ("#" * 300_000, "larger than the limit"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_level_names_the_file_the_place_and_the_cause(read, text, message):
    with pytest.raises(FileError) as refusal:
        read(text)
    assert "my level.yaml: " in str(refusal.value)
    assert message in str(refusal.value)


def test_a_level_never_runs_code(read, tmp_path):
    with pytest.raises(FileError):
        read(f"spawn: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    assert not (tmp_path / "made").exists()


@given(
    st.lists(
        st.tuples(st.integers(0, 2000), st.integers(0, 9), st.text("[]{}:,-&*!#'\"\n\t\x1b 0e.", max_size=3)),
        max_size=4,
    )
)
def test_a_mangled_level_is_read_or_refused_in_plain_text(read, cuts):
    text = SAMPLE.read_text("utf-8")
    for at, length, insert in cuts:
        text = text[: at % len(text)] + insert + text[at % len(text) + length :]
    try:
        text = read(text).name
    except FileError as error:
        text = str(error)
    assert "\x1b" not in text
