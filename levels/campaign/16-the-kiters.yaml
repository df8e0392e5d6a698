name: The Kiters
size: [1000, 700]
spawn: {at: [110, 350], radius: 80}
red_spawn: {at: [890, 350], radius: 80}
flags:
  - {at: [500, 110]}
  - {at: [500, 590]}
enemies:
  - {kind: squad, team: Kiters, at: [890, 350], count: 12, radius: 80}
mission:
  chapter: The ladder
  briefing: The Kiters back off while they fire. There are flags on this field too, which mean nothing in a battle. Does your squad know that?
  exam: {battle: Kiters}
  medals: {silver: 900, gold: 450}
  hints:
    - Your squad has been rewarded for flags before. Drill on this field until it ignores them.
    - A squad of copies of your champion fights better than a mixed one. Converge, train a little, and take the exam.
  debriefing: One to go.
  solution:
    steps: [{sliders: {hit_target: 1, avoid_fire: 0.5}}, {train: 300}]
    when_stuck: [{press: fresh_blood}, {train: 45}]
    resits: 15
    resit_after: 120
