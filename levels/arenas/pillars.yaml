name: Pillars
description: Scattered cover breaks the fight into skirmishes.
terrain: foundry
spawn: {at: [110, 400], radius: 85}
red_spawn: {at: [690, 400], radius: 85}
pillars:
  - {at: [400, 400], radius: 42}
  - {at: [400, 190], radius: 28}
  - {at: [400, 610], radius: 28}
  - {at: [280, 300], radius: 22}
  - {at: [520, 300], radius: 22}
  - {at: [280, 500], radius: 22}
  - {at: [520, 500], radius: 22}
