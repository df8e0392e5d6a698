from threading import Event, Timer

import pytest
from distributed import LocalCluster

from game.errors import WorkerError
from game.model.team import Team
from game.play.league import cluster
from game.play.league.fixtures import Contest, Fixture, play_here
from tests.helpers import level

CONTEST = Contest(level(red_spawn={"at": [300, 100]}, time_limit=1), (Team.random("a", 0, 10), Team.random("b", 1, 10)))
FIXTURES = [Fixture(0, 1, seed) for seed in range(8)]


@pytest.fixture
def dask():
    """A scheduler and one worker in this process."""
    options = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, host="127.0.0.1", **options) as local:
        yield local


def play(dask, stop=None):
    return cluster.play_on_cluster(CONTEST, FIXTURES, dask.scheduler_address, stop or Event())


def test_losing_the_worker_that_holds_the_teams_loses_no_match(dask):
    played = play(dask)
    first = next(played)
    dask.sync(dask.workers[0].close)
    dask.scale(2)
    assert dict([first, *played]) == dict(play_here(CONTEST, FIXTURES))


def test_a_stop_is_obeyed_while_there_is_no_worker(dask):
    dask.sync(dask.workers[0].close)
    stop = Event()
    Timer(0.3, stop.set).start()
    assert list(play(dask, stop)) == []


def test_a_worker_with_other_rules_is_refused(dask, monkeypatch):
    monkeypatch.setattr(cluster, "RULES_VERSION", cluster.RULES_VERSION | {"game code": "0"})
    with pytest.raises(WorkerError, match=r"a worker has game code \w+ instead of 0\."):
        next(play(dask))


def test_a_worker_whose_release_cannot_check_the_rules_is_refused(dask, monkeypatch):
    monkeypatch.setattr(cluster, "__name__", "game.play.league.later")
    with pytest.raises(WorkerError, match="a worker lacks this release"):
        next(play(dask))
