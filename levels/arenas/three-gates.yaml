name: Three gates
description: A wall with three gaps, and a flag in each. A team that can follow a flag finds its way through.
terrain: snow
size: [900, 700]
spawn: {at: [90, 350], radius: 75}
red_spawn: {at: [810, 350], radius: 75}
walls:
  - {from: [450, 195], to: [450, 275], thickness: 26}
  - {from: [450, 425], to: [450, 505], thickness: 26}
  - {from: [450, 0], to: [450, 45], thickness: 26}
  - {from: [450, 655], to: [450, 700], thickness: 26}
flags:
  - {at: [450, 580]}
  - {at: [450, 350]}
  - {at: [450, 120]}
robot:
  gun: {range: 150}
