from game.play.campaign.progress import shipped_missions
from game.play.campaign.verify import verify

# Training is a matter of luck, and systems round differently. A mission that one seed proves is not tried again.
SEEDS = range(5)


def test_every_solution_passes_and_doing_nothing_passes_none():
    missions = shipped_missions()
    assert len(missions) >= 15
    unproven = set(range(len(missions)))
    for seed in SEEDS:
        results = verify(missions[: max(unproven, default=-1) + 1], seed)
        unproven -= {index for index, each in enumerate(results) if each.medal and not each.idle_passes}
    assert [missions[index].level.name for index in unproven] == []


def test_the_command_verifies_a_mission(neurosquad):
    (mission,) = neurosquad("campaign --verify --json 01-first-steps")["missions"]
    assert (mission["solution_passes"], mission["idle_passes"]) == (True, False)
