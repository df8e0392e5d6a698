name: Quarry
description: The flag lies among boulders, which hide it from long guns. Carry it home three times.
terrain: desert
size: [1100, 800]
spawn: {at: [140, 400], radius: 120}
red_spawn: {at: [960, 400], radius: 120}
victory: {kind: flag}
flags:
  - {at: [550, 400]}
pillars:
  - {at: [470, 310], radius: 30}
  - {at: [630, 490], radius: 30}
  - {at: [470, 490], radius: 24}
  - {at: [630, 310], radius: 24}
  - {at: [560, 200], radius: 34}
  - {at: [540, 600], radius: 34}
  - {at: [360, 230], radius: 22}
  - {at: [740, 570], radius: 22}
  - {at: [350, 560], radius: 26}
  - {at: [750, 240], radius: 26}
mud:
  - {at: [400, 400], radius: 45}
  - {at: [700, 400], radius: 45}
