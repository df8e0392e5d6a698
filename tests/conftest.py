import pytest
from hypothesis import HealthCheck, settings

from game.play.warm_up import COMMON_STEPS, RARE_STEPS

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def compiled_kernels():
    for step in (*COMMON_STEPS, *RARE_STEPS):
        step()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a library of its own, and none touches the player's."""
    monkeypatch.setenv("NEUROSQUAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
