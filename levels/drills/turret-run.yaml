name: Turret run
description: Reach the flag past a sweeping turret, and take as few hits as you can.
terrain: foundry
spawn: {at: [120, 330], radius: 55}
pillars:
  - {at: [310, 400], radius: 22}
  - {at: [490, 400], radius: 22}
flags:
  - {at: [680, 330]}
enemies:
  - {kind: turret, at: [400, 540], facing: 270, arc: 130, range: 260}
sliders: {approach_flag: 1, avoid_fire: 0.5}
lifetime: 11
goal: {reach: flag, within: 50, share: 0.7}
