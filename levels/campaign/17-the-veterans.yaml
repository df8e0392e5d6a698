name: The Veterans
spawn: {at: [160, 400], radius: 85}
red_spawn: {at: [640, 400], radius: 85}
walls:
  - {from: [400, 290], to: [400, 510], thickness: 10}
enemies:
  - {kind: squad, team: Veterans, at: [640, 400], count: 45, radius: 85}
lifetime: 14
mission:
  chapter: The ladder
  briefing: The Veterans were bred by a thousand battles against the best of the others. Use everything that you know.
  exam: {battle: Veterans}
  medals: {silver: 1500, gold: 750}
  hints:
    - Watch the exam to see how you lose, and drill against that.
    - They were bred in the open. The wall is your ally, if your squad waits with its guns on the corner.
    - Reward Hit target and Stay alive, and be patient. If it goes nowhere, try Fresh blood.
  debriefing: That was the hardest team that we have. Your squad is in your library, ready for other players' teams.
  solution:
    steps: [{sliders: {hit_target: 1, stay_alive: 0.7}}, {train: 300}]
    when_stuck: [{press: fresh_blood}, {train: 90}]
    resits: 23
    resit_after: 150
