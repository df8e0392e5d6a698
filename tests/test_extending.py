"""The rule set and the learner of docs/extending.md, added to a copy of the game exactly as that page says."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
TRIAL = """
import json
from game.files.library import LEVELS
from game.model.team import Team
from game.play import commands
from game.play.training.workspace import Workspace

level, drifts = LEVELS.named("seek-flag"), []
for wind in (0, 60):
    workspace = Workspace(level.changed(wind=wind), Team.random("Trial", 0), 0)
    workspace.advance(90)
    drifts.append(workspace.frame().field.scene.bodies["x"].mean())
workspace = Workspace(level, Team.random("Trial", 0), 0)
workspace.submit(commands.SetLearner("hill-climber"))
workspace.advance(30 * 120)
frame = workspace.frame()
best = frame.charts.samples["best_fitness"][-1]
parents = sum(len(member.parents) for member in frame.population.members)
print(json.dumps({"drift": drifts[1] - drifts[0], "share": frame.goal_shares[0], "best": best, "parents": parents}))
"""


def add_line(path, imported, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace("\nfrom game.", f"\n{imported}\nfrom game.", 1).replace(old, new), "utf-8")


def test_a_rule_set_and_a_learner_each_take_one_module_and_one_registration(tmp_path):
    for folder in ("game", "neat", "levels"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs" / "extending.md").read_text("utf-8").partition("## A rule set")[2]
    wind, task_line, climber, registry_line = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "game/rules/wind.py").write_text(wind, "utf-8")
    (tmp_path / "game/play/learning/hill_climber.py").write_text(climber, "utf-8")
    old_line, imported = task_line.replace("WindKeys, ", ""), "from game.rules.wind import WindKeys"
    add_line(tmp_path / "game/model/level.py", imported, old_line, task_line)
    imported = "from game.play.learning.hill_climber import HillClimber"
    add_line(tmp_path / "game/play/learning/registry.py", imported, "}\n", registry_line + "}\n")

    done = subprocess.run([sys.executable, "-c", TRIAL], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["drift"] > 100
    assert result["share"] > 0.5 and result["best"] > 0
    assert result["parents"] == 0  # rtNEAT would have recorded the parents of its children
