name: Five points
description: Five flags among the pillars. They draw off any team that cannot tell a fight from a flag.
terrain: forest
size: [1000, 800]
spawn: {at: [85, 400], radius: 70}
red_spawn: {at: [915, 400], radius: 70}
pillars:
  - {at: [500, 215], radius: 36}
  - {at: [500, 585], radius: 36}
  - {at: [320, 440], radius: 22}
  - {at: [680, 360], radius: 22}
flags:
  - {at: [300, 640]}
  - {at: [300, 160]}
  - {at: [500, 400]}
  - {at: [700, 640]}
  - {at: [700, 160]}
robot:
  gun: {range: 150}
