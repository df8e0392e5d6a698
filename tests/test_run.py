"""run.py, on a project whose one library is published only as source. No package index is asked."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

import pytest

PROJECT = '[build-system]\nrequires = ["native-library"]\nbuild-backend = "native_library"\n'


@pytest.fixture(scope="module")
def retry(tmp_path_factory):
    """A run of run.py where another Python has left its environment."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copy(Path(__file__).parents[1] / "run.py", root)
    (root / "pyproject.toml").write_text(PROJECT)
    with tarfile.open(root / "native_library-1.0.tar.gz", "w:gz") as source:
        source.addfile(tarfile.TarInfo("native_library-1.0/setup.py"))
    venv.create(root / ".venv", symlinks=sys.platform != "win32")
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    (site_packages / "another.pth").write_text("import sys; sys.version = '3.11.0 (another build)'\n")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(root)}
    done = subprocess.run([sys.executable, root / "run.py"], env=offline, capture_output=True, text=True, timeout=300)
    return done, site_packages


def test_the_environment_of_another_python_is_rebuilt(retry):
    _, site_packages = retry
    assert (site_packages / "pip").is_dir()
    assert not (site_packages / "another.pth").exists()


def test_a_library_with_no_wheel_is_named_and_not_compiled(retry):
    done, _ = retry
    assert done.returncode == 1
    assert "pip found no prebuilt native-library for Python" in done.stderr
