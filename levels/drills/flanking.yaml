name: Flanking
description: The target is behind a wall. Get round it, and shoot.
terrain: forest
spawn: {at: [170, 400], radius: 70, motion: jump, roam: 130, every: 11}
walls:
  - {from: [400, 270], to: [400, 530], thickness: 10}
enemies:
  - {kind: dummy, at: [560, 400], motion: jump, roam: 130, every: 13}
sliders: {approach_enemy: 0.6, hit_target: 1}
lifetime: 11
goal: {reach: enemy, within: 50, share: 0.8}
