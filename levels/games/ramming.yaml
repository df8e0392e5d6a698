name: Ramming
description: Four robots share a brain. Their ram is in front in one task and behind in the other, and they cannot sense where. Under Inspect, try a behaviour for each task.
terrain: foundry
pareto: true
senses: [enemy_bearing, enemy_stance, mates, blows, whiskers]
size: [4000, 4000]  # as good as an open plane: the border is a whole life's drive away
spawn: {at: [2000, 2000], radius: 60, shape: ring}
bouts: {robots: 4}
enemies:
  - {kind: brawler, at: [2000, 2000], tactic: wary, health: 50}
sliders: {hit_target: 1, avoid_fire: 1, stay_alive: 1}
lifetime: 33.33  # 1,000 ticks
tasks:
  - name: Front ram
    robot:
      <<: &body {radius: 10, speed: 60, reverse: 1, turn_rate: 450, health: 50, solid: false, gun: {range: 0}}
      ram: {offset: 10}
  - name: Back ram
    robot:
      <<: *body
      ram: {offset: -10}
