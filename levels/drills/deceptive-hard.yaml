# Source: the hard maze of Lehman and Stanley, as in github.com/yaricom/goNEAT_NS, data/hard_maze.txt. Licence: MIT.
# Scaled by 3, and flipped so that the origin is at the bottom left.
name: Deceptive hard maze
description: The only way to the flag starts by leading far away from it. Try it with Explore at 0, and then at 1.
terrain: foundry
size: [585, 585]
spawn:
  at: [93, 48]
  radius: 30
robot: {solid: false}
walls:
- from: [0, 453]
  to: [156, 441]
- from: [153, 438]
  to: [153, 129]
- from: [156, 282]
  to: [459, 114]
- from: [216, 0]
  to: [309, 108]
- from: [0, 360]
  to: [84, 237]
- from: [585, 162]
  to: [246, 327]
- from: [153, 435]
  to: [384, 510]
flags:
- at: [78, 540]
sliders: {approach_flag: 1, explore: 1}
lifetime: 25
goal: {reach: flag, within: 40, share: 0.5}
