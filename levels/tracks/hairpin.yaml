name: Hairpin
description: Three turns that double back.
terrain: snow
track:
  points: [[360, 100], [650, 105], [715, 200], [640, 290], [340, 300], [290, 390], [350, 480], [640, 490], [715, 590], [640, 695], [170, 695], [95, 600], [95, 200], [170, 105]]
  width: 66
goal: {laps: 1, share: 0.7}
