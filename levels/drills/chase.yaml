name: Chase
description: Catch a target that will not stand still.
terrain: snow
spawn: {at: [400, 200], radius: 60}
enemies:
  - {kind: rover, at: [120, 560], to: [680, 560], speed: 55}
sliders: {approach_enemy: 1}
lifetime: 9
goal: {reach: enemy, within: 50, share: 0.9}
