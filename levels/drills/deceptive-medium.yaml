# Source: the medium maze of Lehman and Stanley, as in github.com/yaricom/goNEAT_NS, data/medium_maze.txt. Licence: MIT.
# Scaled by 3, and flipped so that the origin is at the bottom left.
name: Deceptive medium maze
description: Heading for the flag leads into one dead end after another. Explore rewards robots that try somewhere new.
terrain: forest
size: [870, 390]
spawn:
  at: [75, 339]
  radius: 30
robot: {solid: false}
walls:
- from: [708, 0]
  to: [159, 210]
- from: [327, 390]
  to: [204, 279]
- from: [375, 132]
  to: [306, 267]
- from: [573, 390]
  to: [402, 252]
- from: [642, 30]
  to: [531, 216]
- from: [786, 390]
  to: [627, 216]
- from: [798, 0]
  to: [696, 141]
flags:
- at: [795, 105]
sliders: {approach_flag: 1, explore: 1}
lifetime: 25
goal: {reach: flag, within: 40, share: 0.5}
