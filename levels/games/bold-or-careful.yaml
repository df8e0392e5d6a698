name: Bold or careful
description: The turret outranges you, so every hit has its price. Pareto training keeps the daring and the shy alike. See the Front tab.
pareto: true
spawn: {at: [400, 160], radius: 70}
enemies:
  - {kind: turret, at: [400, 540], arc: 360, turn_rate: 360, range: 260, cooldown: 0.03, damage: 3}
sliders: {hit_target: 1, avoid_fire: 1}
lifetime: 10
