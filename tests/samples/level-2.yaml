version: 2
name: Ground
description: The keys that version 2 added.
senses: [enemy_bearing, cover, mud]
spawn: {at: [250, 400], radius: 40}
red_spawn: {at: [550, 400], radius: 40}
sandbags:
  - {from: [320, 300], to: [320, 500], protection: 0.6, depth: 35}
barricades:
  - {from: [480, 300], to: [480, 500], health: 10, rebuild: 5}
mud:
  - {at: [400, 400], radius: 50, speed: 0.5}
sliders: {hit_target: 1, take_cover: 0.5}
