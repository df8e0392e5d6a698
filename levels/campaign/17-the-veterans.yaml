name: The Veterans
terrain: foundry
spawn: {at: [110, 400], radius: 85}
red_spawn: {at: [690, 400], radius: 85}
pillars:
  - {at: [400, 400], radius: 42}
  - {at: [400, 190], radius: 28}
  - {at: [400, 610], radius: 28}
  - {at: [280, 300], radius: 22}
  - {at: [520, 300], radius: 22}
  - {at: [280, 500], radius: 22}
  - {at: [520, 500], radius: 22}
enemies:
  - {kind: squad, team: Veterans, at: [690, 400], count: 45, radius: 85}
lifetime: 14
mission:
  chapter: The ladder
  briefing: The Veterans were bred by thousands of battles against the best of the others. They were bred in the open, so the pillars may help you. Use everything that you know.
  exam: {battle: Veterans}
  medals: {silver: 1500, gold: 750}
  hints:
    - Watch the exam to see how you lose, and drill against that.
    - Reward Hit target and Stay alive, and be patient. If it goes nowhere, try Fresh blood.
  debriefing: That was the hardest team that we have. Your squad is in your library, ready for other players' teams.
  solution:
    steps: [{sliders: {hit_target: 1, stay_alive: 0.7}}, {train: 300}]
    resits: 27
    resit_after: 110
