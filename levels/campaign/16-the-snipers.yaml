name: The Snipers
terrain: snow
size: [1100, 700]
spawn: {at: [110, 350], radius: 90}
red_spawn: {at: [990, 350], radius: 90}
robot:
  gun: {range: 420, cone: 10, falloff: 0, cooldown: 0.7}
enemies:
  - {kind: squad, team: Snipers, at: [990, 350], count: 30, radius: 90}
lifetime: 12
mission:
  chapter: The ladder
  briefing: Here guns reach twice as far, and hit only what is dead ahead. The Snipers were raised on these guns.
  exam: {battle: Snipers}
  medals: {silver: 900, gold: 450}
  hints:
    - Steady aim is everything. Reward Hit target above all, with a little Avoid fire.
    - Habits from close fights are hard to unlearn. Start with Fresh blood.
    - Copies of your champion may fight better than a mixed squad. Converge, train a little, and take the exam.
  debriefing: One to go.
  solution:
    steps: [{press: fresh_blood}, {sliders: {hit_target: 1, avoid_fire: 0.4}}, {train: 210}]
    when_stuck: [{press: converge}]
    resits: 20
    resit_after: 90
