name: Bold or careful
description: Shots hurt twice as much up close, and there the turret hits back. The daring and the shy are kept alike. See the Trade-offs tab.
terrain: desert
pareto: true
spawn: {at: [400, 160], radius: 70}
enemies:
  - {kind: turret, at: [400, 540], arc: 360, turn_rate: 360, range: 150, cooldown: 0.03, damage: 3}
sliders: {hit_target: 1, avoid_fire: 1}
lifetime: 10
