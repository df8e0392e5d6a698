name: The Kiters
size: [1100, 700]
spawn: {at: [110, 350], radius: 90}
red_spawn: {at: [990, 350], radius: 90}
robot:
  gun: {range: 420, cone: 10, falloff: 0, cooldown: 0.7}
enemies:
  - {kind: squad, team: Kiters, at: [990, 350], count: 12, radius: 90}
mission:
  chapter: The ladder
  briefing: Here guns reach twice as far, and only what is dead ahead is hit. The Kiters back off while they fire.
  exam: {battle: Kiters}
  medals: {silver: 900, gold: 450}
  hints:
    - Steady aim is everything. Reward Hit target above all.
    - A squad of copies of your champion fights better than a mixed one. Converge, train a little, and take the exam.
  debriefing: One to go.
  solution:
    steps: [{sliders: {hit_target: 1, avoid_fire: 0.2}}, {train: 300}]
    resits: 15
    resit_after: 120
