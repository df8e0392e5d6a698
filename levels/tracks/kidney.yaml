name: Kidney
description: Clockwise, with one bend that goes the other way.
terrain: forest
track:
  points: [[420, 110], [190, 130], [90, 380], [190, 660], [380, 640], [450, 470], [640, 470], [710, 290], [630, 130]]
  width: 70
goal: {laps: 1, share: 0.7}
