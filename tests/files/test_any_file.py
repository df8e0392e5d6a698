"""Whatever is in a file, each reader gives its contents or a refusal in plain text."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import FileError
from game.files.autosave import read_autosave
from game.files.campaign import read_progress
from game.files.disk import read_bytes
from game.files.last_tournament import read_plan
from game.files.library import LEVELS, RECORDINGS, REPLAYS, TEAMS
from game.files.mission import read_mission
from game.files.preferences import read_preferences
from game.files.renames import read_renames
from game.play.training.workspace import Workspace
from tests.helpers import with_one_value_changed

SAMPLES = Path(__file__).parents[1] / "samples"
READERS = {
    "team-2.json": TEAMS.read,
    "battle-2.replay": REPLAYS.read,
    "drive-1.recording": RECORDINGS.read,
    "home-2/autosave/training.json": lambda path: read_autosave(path.parent),
    "home-3/autosave/training.json": lambda path: Workspace.resume(read_autosave(path.parent)),
    "home-3/renames.json": lambda _: read_renames(),
    "home-2/campaign/progress.json": lambda _: read_progress(),
    "home-2/settings.json": lambda _: read_preferences(),
    "home-1/tournaments/last.json": lambda _: read_plan(),
    "level.yaml": LEVELS.read,
    "mission.yaml": read_mission,
}
JSON_SAMPLES = [name for name in READERS if not name.endswith(".yaml")]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    2**70,
    1e300,
    float("nan"),
    "",
    "\x1b[2J",
    "\0",
    "x" * 3000,
    [],
    {},
    [[]],
    {"a": 1},
]


@pytest.fixture
def refusal_of(home):
    """Reads other contents in a sample's place. Gives the message, or None if they open."""
    shutil.copytree(SAMPLES / "home-2", home)

    def refusal_of(sample, content):
        path = home / sample.removeprefix("home-1/").removeprefix("home-2/").removeprefix("home-3/")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        try:
            READERS[sample](path)
        except FileError as error:
            assert str(error).isprintable() and str(home) in str(error)
            return str(error)
        return None

    return refusal_of


def content_of(sample):
    return read_bytes(SAMPLES / sample, 10**7)


@pytest.mark.parametrize("sample", READERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_format_opens_after_a_windows_editor(refusal_of, sample, encoding):
    assert refusal_of(sample, content_of(sample).decode().replace("\n", "\r\n").encode(encoding)) is None


@pytest.mark.parametrize("sample", READERS)
def test_a_file_of_a_newer_release_is_refused_by_name(refusal_of, sample):
    if sample in JSON_SAMPLES:
        newer = json.dumps(json.loads(content_of(sample)) | {"version": 99, "novelty": 1}).encode()
    else:
        newer = content_of(sample) + b"version: 99\nnovelty: 1\n"
    assert "saved by a newer Neurosquad" in refusal_of(sample, newer)


@pytest.mark.parametrize("sample", JSON_SAMPLES)
def test_a_file_that_is_cut_off_or_repeats_a_key_says_so(refusal_of, sample):
    content = content_of(sample)
    assert "cut off" in refusal_of(sample, content[: len(content) // 2])
    assert "cut off" in refusal_of(sample, gzip.compress(content)[:-9])
    assert 'duplicate key "version" at line 1' in refusal_of(sample, content.replace(b"{", b'{"version":1,', 1))


@pytest.mark.parametrize("sample", JSON_SAMPLES)
@given(steps=st.lists(st.integers(0, 1000), min_size=1, max_size=6), value=st.sampled_from(ODD_VALUES))
def test_any_value_changed(refusal_of, sample, steps, value):
    refusal_of(sample, json.dumps(with_one_value_changed(json.loads(content_of(sample)), steps, value)).encode())


@pytest.mark.parametrize("sample", READERS)
@settings(max_examples=25)
@given(
    cuts=st.lists(st.tuples(st.integers(0, 10**5), st.integers(0, 9), st.binary(max_size=3)), min_size=1, max_size=3)
)
def test_any_bytes_changed(refusal_of, sample, cuts):
    content = content_of(sample)
    for at, length, insert in cuts:
        content = content[: at % len(content)] + insert + content[at % len(content) + length :]
    refusal_of(sample, content)


@pytest.mark.parametrize(("item", "things"), [("[],", "lists"), ("{},", "objects"), ("0,", "values")])
def test_a_file_that_would_fill_the_memory_is_refused_before_it_is_parsed(refusal_of, item, things):
    message = refusal_of("drive-1.recording", f'{{"takes": [{item * 2_000_000}'.encode())
    assert message.endswith(things) and "limit" in message


def test_a_name_may_be_a_bare_number_and_cannot_turn_a_line_round(tmp_path):
    for name, read in ((2027, "2027"), ("a\u202eb\x9bc", "a b c")):
        (tmp_path / "t.json").write_text(json.dumps(json.loads(content_of("team-2.json")) | {"name": name}))
        assert TEAMS.read(tmp_path / "t.json").name == read
