"""Keys pressed by their position, under other layouts than the US one."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ONLY_ON_X11 = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, ["Xvfb", "setxkbmap", "xdotool"])),
    reason="needs X11, with Xvfb, setxkbmap and xdotool",
)

# It has a display and a process of its own, so that the layout of the developer's desktop is left alone.
TYPIST = """
import json, subprocess
from tests.ui.harness import Player
from game.ui import keys

CTRL, SHIFT, ALT, W, S, Z, THREE = 37, 50, 64, 25, 39, 52, 12  # X11's key codes, named as on a US keyboard
player = Player()
player.start_training()

def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)
    player.wait(6)

def chord(*codes):
    xdotool(*(word for code in codes for word in ("keydown", code)))
    steering = keys.steering()
    xdotool(*(word for code in codes for word in ("keyup", code)))
    return steering

xdotool("windowfocus", player.window._window)
results = {}
for layout, z_key in (("fr", W), ("ru", Z), ("us", Z)):
    subprocess.run(["setxkbmap", layout], check=True)
    if layout == "us":
        chord(ALT, SHIFT)  # X11 reports that Alt went down and Meta came up
    player.screen.pace.speed = "1x"
    results[layout] = seen = {"drives": chord(W)[0] == 1}
    chord(THREE)
    seen["sets the speed"] = player.screen.pace.speed == "4x"
    player.click("Dummy", (600, 600), "Select")
    before = player.level
    chord(CTRL, z_key)
    seen["undoes"] = player.level != before
    chord(CTRL, S)
    seen["saves"] = player.is_shown("Save")
    if player.dialog:
        player.click("Cancel")
    player.click("Player", (200, 600))
    seen["hints"] = [words for _, words, _ in player.screen.advice()]
    player.click("Select", "Undo")
print(json.dumps(results))
player.close()
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    from pyvirtualdisplay import Display

    with Display(backend="xvfb", size=(1280, 720), manage_global_env=False) as display:
        environment = display.env() | {"NEUROSQUAD_HOME": str(tmp_path_factory.mktemp("home"))}
        root = Path(__file__).parents[2]
        return json.loads(subprocess.check_output([sys.executable, "-c", TYPIST], cwd=root, env=environment))


@ONLY_ON_X11
@pytest.mark.parametrize("layout", ["fr", "ru", "us"])
def test_the_default_keys_work(results, layout):
    assert [name for name, worked in results[layout].items() if not worked] == []


@ONLY_ON_X11
@pytest.mark.parametrize(("layout", "names"), [("fr", "Z Q S D"), ("ru", "W A S D")])
def test_hints_name_the_keys_as_they_are_marked(results, layout, names):
    assert any(f"{names} to drive" in hint for hint in results[layout]["hints"])


@pytest.mark.skipif(sys.platform != "win32", reason="sends Windows messages")
def test_on_windows_the_french_z_key_drives_forward(trainer):
    from pyglet.libs.win32 import _user32, constants

    from game.ui import keys

    in_the_place_of_w, released = 0x11 << 16, 0xC0000000
    _user32.SendMessageW(trainer.window._hwnd, constants.WM_KEYDOWN, ord("Z"), in_the_place_of_w)
    trainer.wait()
    assert keys.steering() == (1, 0, 0)
    _user32.SendMessageW(trainer.window._hwnd, constants.WM_KEYUP, ord("Z"), in_the_place_of_w | released)
    trainer.wait()
    assert keys.steering() == (0, 0, 0)
