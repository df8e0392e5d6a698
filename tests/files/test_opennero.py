import csv
import gzip
import math
import re
from pathlib import Path

import numpy as np
import pytest

from game.errors import FileError
from game.files.library import LEVELS, TEAMS
from game.files.team import read_team, team_to_data, write_team
from game.model.team import Lineup
from game.play.matches.army import Draft, mix
from game.play.matches.battle import Battle
from game.play.training.session import TrainingSession
from game.sim.chassis import put
from game.sim.senses import CLASSIC_SENSES, SENSES, inputs_of
from game.sim.state import ACTIONS
from game.sim.world import World
from neat import NetworkBank
from tests.helpers import exam_of, puppet, run

INPUTS = inputs_of(CLASSIC_SENSES)
ORIGINALS = Path(__file__).parents[3] / "shared" / "opennero"
needs_originals = pytest.mark.skipif(not ORIGINALS.is_dir(), reason="OpenNERO's files are not beside this checkout")


def genome_text(*genes, inputs=18, outputs=2, hidden=()):
    places = [1] * inputs + [3] + [2] * outputs
    nodes = [f"node {node} 1 1 {place} 0" for node, place in [*enumerate(places, 1), *((node, 0) for node in hidden)]]
    links = [f"gene 1 {source}\t{target}  {weight} 0 0 0 {enabled}" for source, target, weight, enabled in genes]
    return "\n".join(["genomestart 7", "trait 1 0 0", *nodes, "", *links, "genomeend 7"])


PLAIN = genome_text((1, 20, 1, 1), (19, 21, 1, 1))


@pytest.fixture
def read(tmp_path):
    def read(text, name="theirs.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_team(tmp_path / name)

    return read


def outputs_for(genome, rows):
    """From 0 to 1, as OpenNERO has them."""
    bank, out = NetworkBank(INPUTS, ACTIONS, 1), np.zeros((len(rows), 1, 3))
    bank.load(0, genome)
    for row, into in zip(rows, out, strict=True):
        bank.step(np.array([row], float), into)
    return (out[:, 0] + 1) / 2


def logistic(total):
    return 1 / (1 + math.exp(-total))


def test_repeated_links_both_count_and_the_bias_is_three_tenths(read):
    team = read(genome_text((1, 20, 1, 1), (1, 20, 2, 1), (1, 20, 9, 0), (19, 21, 2, 1)))
    drive, turn, fire = outputs_for(team.genomes()[0], [[0.5] * 18])[0]
    assert (drive, turn) == pytest.approx((logistic(1.5), logistic(0.6)))
    assert fire > 0.5


def test_the_first_tick_repeats_until_both_outputs_are_reached_and_later_ticks_lag(read):
    team = read(genome_text((1, 20, 1, 1), (1, 30, 2, 1), (30, 21, 3, 1), (31, 20, 5, 1), hidden=(30, 30, 31)))
    outputs = outputs_for(team.genomes()[0], [[1] * 18, [0] * 18, [0] * 18])
    assert outputs[:, 1] == pytest.approx([logistic(3 * logistic(2)), logistic(3 * logistic(2)), logistic(1.5)])
    assert outputs[0, 0] == pytest.approx(logistic(1)), "a node that no signal reaches should read 0"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\ngenomestart", "genomestart"),
    ],
)
def test_files_as_players_packed_and_joined_them(read, spoil):
    text = f"{PLAIN}\n{genome_text((2, 20, 17000, 1))}\n"
    assert team_to_data(read(spoil(text))) == team_to_data(read(text))
    assert [brain.member.id for brain in read(text).brains] == [1, 2]


def test_the_first_fifty_are_fielded_and_fewer_are_repeated(read):
    def weights(count):
        team = read("\n".join(genome_text((1, 20, number, 1)) for number in range(count)))
        return [sum(genome.weights) - 5 for genome in team.lineup(50).genomes]

    assert weights(70) == list(range(50))
    assert weights(3) == [number % 3 for number in range(50)]


def test_tables_beside_genomes_are_left_out_with_a_word(read):
    team = read(f"22 serialization::archive 5 0 0 0.8\n{PLAIN}")
    assert (len(team.brains), "Q-learning" in team.caveat) == (1, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("22 serialization::archive 5 0 0 0.8", "Q-learning tables"),
        (genome_text(inputs=21, outputs=3), "genome 1 has 22 inputs and 3 outputs"),
        (genome_text((1, 99, 1, 1)), "from node 1 to 99"),
        (genome_text((1, 20, "nan", 1)), "line 25: is not a whole OpenNERO gene"),
        (PLAIN[:-12], "cut off"),
        (gzip.compress(PLAIN.encode())[:-20], "gzip file that is damaged or cut off"),
        (gzip.compress(bytes(40_000_000), 1), "larger than the limit"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_cannot_be_used_says_what_it_is(read, text, message):
    with pytest.raises(FileError, match=r"theirs\.txt: ") as refusal:
        read(text)
    assert message in str(refusal.value)


def test_an_import_is_an_ordinary_team_that_saves_mixes_and_learns(read, tmp_path):
    rng = np.random.default_rng(0)
    genomes = [genome_text(*[(a, b, rng.normal(0, 2), 1) for a in range(1, 20) for b in (20, 21)]) for _ in range(50)]
    imported = read("\n".join(genomes))
    drill = LEVELS.named("seek-enemy")
    trained = run(TrainingSession(drill, imported, 0), 400)
    assert exam_of(drill, trained.team(), 0).finish().share > exam_of(drill, imported, 0).finish().share + 0.3
    ours = TEAMS.named("Regulars")
    army = mix("Both", [Draft(team, "all", team.best_first(), 25) for team in (trained.team(), ours)])
    army = run(TrainingSession(LEVELS.named("opennero-2011"), army, 0), 40).team()
    write_team(tmp_path / "both.json", army)
    assert team_to_data(read_team(tmp_path / "both.json")) == team_to_data(army)


def original(name):
    return read_team(next(ORIGINALS.glob(f"teams/{name}.*gz")))


def recording(path):
    with gzip.open(path, "rt") as file:
        return list(csv.DictReader(file))


def senses_of(row):
    return [float(value) for name, value in row.items() if re.match(r"s\d", name)]


@needs_originals
def test_all_27_teams_load_and_fight_in_our_arenas():
    teams = [read_team(path) for path in ORIGINALS.glob("teams/*")]
    assert len(teams) == 27
    assert (
        Battle(LEVELS.named("open-field"), original("me_-_Rambo"), TEAMS.named("Rookies"), 0).finish().winner == "blue"
    )


@needs_originals
@pytest.mark.parametrize("path", sorted(ORIGINALS.glob("recordings/trace-*")), ids=lambda path: path.name)
def test_networks_match_the_recorded_traces(path):
    name, genome_id = re.match(r"trace-(.*)-genome(\d+)", path.name).groups()
    text = gzip.decompress(next(ORIGINALS.glob(f"teams/{name}.*gz")).read_bytes()).decode()
    genome = original(name).genomes()[re.findall(r"genomestart\s+(\d+)", text).index(genome_id)]
    rows = recording(path)
    recorded = np.array([[float(row["out0"]), float(row["out1"])] for row in rows])
    assert np.abs(outputs_for(genome, [senses_of(row) for row in rows])[:, :2] - recorded).max() < 1e-4


@needs_originals
@pytest.mark.parametrize("path", sorted(ORIGINALS.glob("recordings/field-*")), ids=lambda path: path.name)
def test_senses_match_the_recorded_fields(path):
    rows = sorted(recording(path), key=lambda row: row["side"])
    lineups = [
        Lineup([puppet()] * sum(row["side"] == side for row in rows), CLASSIC_SENSES) for side in ("blue", "red")
    ]
    task = LEVELS.named("opennero-2011").first_task.changed(enemies=())
    world = World(task, np.random.default_rng(0), [each.controller() for each in lineups])
    sensed = np.zeros((len(rows), len(INPUTS)))
    for turn in sorted(range(len(rows)), key=lambda unit: int(rows[unit]["order"])):
        # OpenNERO moves robots one at a time, so each saw the earlier ones where they had just gone.
        for unit, row in enumerate(rows):
            names = (
                ("x_after", "y_after", "heading_after")
                if int(row["order"]) < int(rows[turn]["order"])
                else ("x", "y", "heading_deg")
            )
            x, y, heading = (float(row[name]) for name in names)
            put(world.scene.bodies, unit, x, y, math.radians(heading))
        world.tick()
        sensed[turn] = world.readings[turn, SENSES[CLASSIC_SENSES[0]].first_column :][: len(INPUTS)]
    errors = np.abs(sensed - [senses_of(row) for row in rows])
    assert errors[:, [*range(5, 15), 17]].max() < 1e-4
    assert (errors[:, :5] < 1e-3).mean() > 0.99  # the original's wall has square ends
    assert (errors[:, 15] < 0.05).mean() > 0.9  # it found a team's centre once a tick, before anyone moved
