name: Predator and prey
description: Four robots share a brain. They hunt the bot in one task and flee it in the other, and no sense says which. Try brains that grow modes.
terrain: snow
pareto: true
senses: [enemy_bearing, enemy_stance, mates, blows, whiskers]
size: [4000, 4000]  # as good as an open plane: the border is a whole life's drive away
spawn: {at: [2000, 2000], radius: 60, shape: ring}
robot: &body {radius: 10, speed: 60, reverse: 1, turn_rate: 450, health: 50, solid: false, gun: {range: 0}}
lifetime: 33.33  # 1,000 ticks
tasks:
  - name: Predator
    bouts: {robots: 4, escape: 20}
    robot: {<<: *body, touch_damage: 10}
    enemies:
      - {kind: brawler, at: [2000, 2000], tactic: flee, health: 50, damage: 0}
    sliders: {hit_target: 1}
  - name: Prey
    bouts: {robots: 4}
    enemies:
      - {kind: brawler, at: [2000, 2000], tactic: chase, health: 50}
    sliders: {avoid_fire: 1, stay_alive: 1}
