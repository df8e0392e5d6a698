name: The chase
terrain: snow
spawn: {at: [400, 200], radius: 60}
enemies:
  - {kind: rover, at: [120, 560], to: [680, 560], speed: 55}
lifetime: 9
goal: {reach: enemy, within: 50, share: 0.8}
mission:
  chapter: Contact
  briefing: Catch the rover. Your squad has never seen an enemy, and it will not stand still for them. From now on you have all the sliders; rest the pointer on one to see what it rewards.
  tools: [flag, spawn, wall, pillar, dummy, rover, move, erase, lifetime, smite, converge, fresh_blood]
  exam:
    needs: [{title: Catch the rover, at_least: 0.8}]
  medals: {silver: 200, gold: 100}
  hints:
    - Push Approach enemy to the right, and wait for the bar to turn green.
    - Click the rover and lower its speed, or put a dummy near the spawn. Reset the field later.
  debriefing: The same brains have learned to heed another sense.
  solution:
    steps: [{sliders: {approach_enemy: 1}}, {train: 75}]
    when_stuck: [{press: fresh_blood}, {train: 45}]
    resits: 20
