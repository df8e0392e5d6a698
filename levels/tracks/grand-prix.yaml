name: Grand prix
description: Long and narrow, with a little of everything.
terrain: desert
track:
  points: [[480, 80], [170, 80], [75, 180], [150, 310], [300, 270], [380, 360], [280, 470], [110, 500], [90, 670], [240, 730], [400, 610], [540, 720], [710, 680], [700, 520], [550, 430], [580, 300], [720, 240], [700, 100]]
  width: 56
goal: {laps: 1, share: 0.7}
