name: Two targets
description: Two dummies, equally far away. The team splits between them.
terrain: forest
spawn: {at: [400, 220], radius: 70}
enemies:
  - {kind: dummy, at: [190, 500]}
  - {kind: dummy, at: [610, 500]}
sliders: {approach_enemy: 1}
lifetime: 7
goal: {reach: enemy, within: 50, share: 0.9}
