name: Sniping
description: Hit a target from as far away as you can, and move no more than you must.
terrain: snow
spawn: {at: [550, 350], radius: 70, motion: jump, roam: 300, every: 9}
size: [1100, 700]
enemies:
  - {kind: dummy, at: [550, 350], motion: drift, roam: 450, every: 10}
robot:
  gun: {range: 420, cone: 10, falloff: 0, cooldown: 0.7}
sliders: {hit_target: 1, approach_enemy: -0.25, stand_ground: 0.15}
lifetime: 8
