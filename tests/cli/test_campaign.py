def test_every_solution_passes_and_doing_nothing_passes_none(neurosquad):
    missions = neurosquad("campaign --verify --json")["missions"]
    assert len(missions) >= 15
    assert [each["name"] for each in missions if each["idle_passes"] or not each["solution_passes"]] == []
