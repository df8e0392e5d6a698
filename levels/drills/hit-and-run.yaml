name: Hit and run
description: A hunter comes for you. Your guns reach further than its own, so keep your distance and fire.
terrain: desert
spawn: {at: [400, 300], radius: 60, motion: jump, roam: 200, every: 15}
enemies:
  - {kind: hunter, at: [400, 600]}
sliders: {hit_target: 0.6, avoid_fire: 1}
lifetime: 10
