import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
ONLY_ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="Wayland and Mesa's switches are Linux's")


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True, timeout=120)


def test_the_context_has_the_core_profile(player):
    from OpenGL import GL

    assert GL.glGetIntegerv(GL.GL_CONTEXT_PROFILE_MASK) == GL.GL_CONTEXT_CORE_PROFILE_BIT


def test_leaving_full_screen_restores_the_size_on_a_retina_display(player, monkeypatch):
    window, size = player.window, player.window.get_size()
    with monkeypatch.context() as retina:  # where a window is made in points, and measured in pixels
        retina.setattr(window, "get_size", lambda: (2 * window._width, 2 * window._height))
        player.press("f11")
        assert window.fullscreen
        player.press("f11")
    assert window.get_size() == size


@ONLY_ON_LINUX
def test_the_window_draws_in_a_wayland_session(display):
    code = """
from game.ui.window import GameWindow
from imgui_bundle import imgui
with GameWindow().frame(0.1, 1):
    imgui.text("Hello")
"""
    done = run_python(code, XDG_SESSION_TYPE="wayland", WAYLAND_DISPLAY="no-such-compositor")
    assert done.returncode == 0, done.stderr


def test_the_pyopengl_that_fails_under_wayland_is_not_accepted():
    requirements = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert "3.1.10" not in next(each for each in requirements if each.name == "pyopengl").specifier


@ONLY_ON_LINUX
def test_with_no_display_the_message_says_what_the_game_needs():
    done = run_python("from game.cli.app import main; main()", DISPLAY="")
    assert "needs a display with OpenGL 3.3" in done.stderr


WITHOUT_THE_REDISTRIBUTABLE = """
import sys

class Finder:
    def find_spec(self, name, *_):
        if name == {library!r}:
            raise {error}

sys.meta_path.insert(0, Finder())
sys.argv = ["neurosquad", *{arguments!r}]
from game.cli.app import main
main()
"""
IMPORTER = "ImportError('DLL load failed while importing _native: Das angegebene Modul wurde nicht gefunden.')"
LLVMLITE = """OSError("Could not find/load shared object file 'llvmlite.dll'") from FileNotFoundError(
    "Could not find module 'llvmlite.dll' (or one of its dependencies). Try using the full path.")"""


@pytest.mark.parametrize(
    ("arguments", "library", "error"),
    [([], "imgui_bundle", IMPORTER), (["train", "maze"], "numba", IMPORTER), (["train", "maze"], "llvmlite", LLVMLITE)],
    ids=["window", "numba", "llvmlite"],
)
def test_a_missing_dll_is_explained_and_opengl_is_not_blamed(display, arguments, library, error):
    done = run_python(WITHOUT_THE_REDISTRIBUTABLE.format(arguments=arguments, library=library, error=error))
    assert done.returncode == 1
    assert "Visual C++ Redistributable" in done.stderr
    assert "OpenGL" not in done.stderr
