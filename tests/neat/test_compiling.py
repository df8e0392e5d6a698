import errno
import os
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import numba
import pytest
from numba.core import caching
from numba.core.dispatcher import Dispatcher

from game.sim.chassis import put
from neat import alignment, compiling, network, pareto

SOURCE = "from neat.compiling import cached_njit\n\n@cached_njit()\ndef triple(x):\n    return 3 * x\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Return a function that defines a compiled function anew, as a start of the game does."""
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "sample.py").write_text(SOURCE)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("NEAT_FALLBACK_CACHE_DIR", str(tmp_path / "fallback"))

    def define():
        monkeypatch.setitem(sys.modules, "sample", module := ModuleType("sample"))
        exec(compile(SOURCE, tmp_path / "source" / "sample.py", "exec"), vars(module))
        return module.triple

    return define


@pytest.fixture
def read_only_install(start, tmp_path, monkeypatch):
    """A file stands where each cache folder would be, which stops even root."""
    (tmp_path / "source" / "__pycache__").touch()
    monkeypatch.setattr(caching.AppDirs, "user_cache_dir", str(tmp_path / "source" / "__pycache__"))


def result_and_hits(function, argument=2):
    return function(argument), sum(function.stats.cache_hits.values())


def with_one_bit_changed(content):
    """The pickle stays valid, so only a checksum can tell."""
    return content.replace(b"3 * x", b"2 * x", 1)


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbc", lambda _: b""),
        ("nbi", lambda _: b""),
        ("nbi", lambda content: content[:-20]),
        ("nbc", lambda content: bytes(len(content))),
        ("nbc", with_one_bit_changed),
    ],
    ids=["empty data", "empty index", "cut index", "zeroed data", "one bit"],
)
def test_a_damaged_cache_file_is_replaced(start, tmp_path, suffix, damage):
    assert result_and_hits(start()) == (6, 0)
    (file,) = (tmp_path / "source").rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert result_and_hits(start()) == (6, 0)
    assert result_and_hits(start()) == (6, 1)


def test_code_for_other_types_is_not_loaded(start, tmp_path):
    triple = start()
    assert (triple(2), triple(0.5)) == (6, 1.5)
    for_integers, for_floats = sorted((tmp_path / "source").rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert result_and_hits(start(), 0.5) == (1.5, 0)


def test_a_full_disk_only_loses_the_cache(start, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", refuse)
    assert [result_and_hits(start()) for _ in range(2)] == [(6, 0), (6, 0)]


def test_a_read_only_install_caches_in_the_fallback_folder(start, read_only_install, tmp_path):
    assert [result_and_hits(start()) for _ in range(2)] == [(6, 0), (6, 1)]
    assert any((tmp_path / "fallback").rglob("*.nbc"))


def test_with_nowhere_to_write_it_runs_uncached(start, read_only_install, tmp_path):
    (tmp_path / "fallback").touch()
    assert [result_and_hits(start()) for _ in range(2)] == [(6, 0), (6, 0)]


def test_the_kernels_of_both_packages_use_this_cache():
    values = [put, *(value for module in (alignment, network, pareto) for value in vars(module).values())]
    assert {type(value._cache) for value in values if isinstance(value, Dispatcher)} == {compiling._Cache}


def test_the_game_falls_back_on_the_players_folder(home):
    code = "import game, os; print(os.environ['NEAT_FALLBACK_CACHE_DIR'])"
    environment = os.environ | {"PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], env=environment)
    assert Path(printed.decode().strip()) == home / "cache"
