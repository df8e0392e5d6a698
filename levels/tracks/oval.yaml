name: Oval
description: Two straights and two wide bends. A first lesson in driving.
terrain: desert
track:
  points: [[400, 200], [620, 210], [720, 400], [620, 590], [400, 600], [180, 590], [80, 400], [180, 210]]
  width: 80
goal: {laps: 1, share: 0.7}
