name: Target practice
description: Close in on dummies that keep changing places, and shoot them. A team that can do this can fight.
terrain: desert
spawn: {at: [400, 400], radius: 60, motion: jump, roam: 250, every: 15}
enemies:
  - {kind: dummy, at: [250, 550], motion: jump, roam: 220, every: 11}
  - {kind: dummy, at: [550, 250], motion: jump, roam: 220, every: 13}
sliders: {approach_enemy: 0.5, hit_target: 1}
lifetime: 8
goal: {reach: enemy, within: 50, share: 0.9}
