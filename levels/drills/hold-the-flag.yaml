name: Hold the flag
description: Go to a flag that keeps moving, stay on it, and shoot whatever comes near. This is what platoons need in Territory.
terrain: forest
spawn: {at: [400, 400], radius: 50, motion: jump, roam: 350, every: 7}
pillars:
  - {at: [250, 250], radius: 30}
  - {at: [550, 550], radius: 30}
flags:
  - {at: [400, 400], motion: jump, roam: 260, every: 17}
enemies:
  - {kind: dummy, at: [400, 400], motion: drift, roam: 380, every: 9}
  - {kind: dummy, at: [400, 400], motion: drift, roam: 380, every: 11}
  - {kind: dummy, at: [400, 400], motion: drift, roam: 380, every: 13}
sliders: {approach_flag: 1, hit_target: 0.5}
lifetime: 12
