name: Follow orders
description: Reach the flag from anywhere, past pillars, walls and enemies, and shoot on the way. Platoons need this in Territory.
terrain: snow
senses: [wall_rays, enemy_radar, flag_radar, enemy_bearing, flag_bearing, on_target]
sliders: {approach_flag: 1, hit_target: 0.15}
lifetime: 14
goal: {reach: flag, within: 55, share: 0.95}
robot: {gun: {range: 150}}
tasks:
  - name: Pillars
    size: [1000, 800]
    spawn: {at: [500, 400], radius: 380}
    pillars: [{at: [500, 215], radius: 36}, {at: [500, 585], radius: 36}, {at: [320, 440], radius: 22}, {at: [680, 360], radius: 22}]
    flags: [{at: [500, 400], motion: jump, roam: 400, every: 21}]
    enemies:
      - {kind: dummy, at: [500, 400], motion: drift, roam: 450, every: 9}
      - {kind: dummy, at: [500, 400], motion: jump, roam: 450, every: 11}
      - {kind: dummy, at: [900, 400], motion: jump, roam: 150, every: 13}
  - name: Gates
    size: [900, 700]
    spawn: {at: [250, 350], radius: 330}
    walls:
      - {from: [450, 195], to: [450, 275], thickness: 26}
      - {from: [450, 425], to: [450, 505], thickness: 26}
      - {from: [450, 0], to: [450, 45], thickness: 26}
      - {from: [450, 655], to: [450, 700], thickness: 26}
    flags: [{at: [520, 350], motion: jump, roam: 330, every: 23}]
    enemies:
      - {kind: dummy, at: [450, 350], motion: drift, roam: 400, every: 9}
      - {kind: dummy, at: [450, 350], motion: jump, roam: 400, every: 11}
