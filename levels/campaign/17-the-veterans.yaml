name: The Veterans
spawn: {at: [130, 400], radius: 90}
red_spawn: {at: [670, 400], radius: 90}
enemies:
  - {kind: squad, team: Veterans, at: [670, 400], count: 45, radius: 90}
lifetime: 14
mission:
  chapter: The ladder
  briefing: The Veterans were bred by hundreds of battles on this very field, and no stock team beats them here. Use everything that you know.
  exam: {battle: Veterans}
  medals: {silver: 1500, gold: 750}
  hints:
    - Watch the exam to see how you lose, and drill against that.
    - Reward Hit target and Stay alive, and be patient. If it goes nowhere, try Fresh blood.
  debriefing: That was the hardest team that we have. Your squad is in your library, ready for other players' teams.
  solution:
    steps: [{sliders: {hit_target: 1, stay_alive: 0.7}}, {train: 300}]
    when_stuck: [{press: fresh_blood}, {train: 90}]
    resits: 23
    resit_after: 150
