name: The Flankers
terrain: forest
spawn: {at: [160, 400], radius: 85}
red_spawn: {at: [640, 400], radius: 85}
walls:
  - {from: [400, 290], to: [400, 510], thickness: 10}
enemies:
  - {kind: squad, team: Flankers, at: [640, 400], count: 30, radius: 85}
lifetime: 12
mission:
  chapter: The ladder
  briefing: Fifty against fifty. The Flankers come round walls, shooting. Some of them are here to practise on.
  exam: {battle: Flankers}
  medals: {silver: 600, gold: 300}
  hints:
    - Start with Hit target alone. When they shoot well, add some Stay alive or Avoid fire.
    - Watch the exam to see how you lose.
  debriefing: Two rungs to go.
  solution:
    steps: [{sliders: {hit_target: 1}}, {train: 90}, {sliders: {stay_alive: 0.5}}, {train: 120}]
    when_stuck: [{sliders: {stay_alive: 0}}, {train: 90}, {sliders: {stay_alive: 0.5}}]
    resits: 20
    resit_after: 90
