name: The Regulars
spawn: {at: [130, 400], radius: 90}
red_spawn: {at: [670, 400], radius: 90}
enemies:
  - {kind: squad, team: Regulars, at: [670, 400], count: 12, radius: 90}
mission:
  chapter: The ladder
  briefing: Fifty against fifty. The Regulars rush in and shoot. A dozen of them are here to practise on.
  exam: {battle: Regulars}
  medals: {silver: 400, gold: 200}
  hints:
    - The side that shoots first and stays out of reach wins. You have trained that before.
    - Try Hit target with some Avoid fire.
  debriefing: Two rungs to go.
  solution:
    steps: [{sliders: {hit_target: 1, avoid_fire: 0.5}}, {train: 180}]
    when_stuck: [{press: fresh_blood}, {train: 45}]
    resits: 15
    resit_after: 90
