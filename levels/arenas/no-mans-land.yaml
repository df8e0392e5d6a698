name: No man's land
description: A long field with lines of cover to advance between. Robots are three times as tough here.
terrain: snow
size: [1500, 800]
spawn: {at: [180, 400], radius: 160}
red_spawn: {at: [1320, 400], radius: 160}
robot: {health: 60}
time_limit: 180
standoff: 20
sandbags:
  - {from: [470, 130], to: [470, 330]}
  - {from: [1030, 670], to: [1030, 470]}
  - {from: [470, 470], to: [470, 670]}
  - {from: [1030, 330], to: [1030, 130]}
  - {from: [640, 310], to: [640, 490]}
  - {from: [860, 490], to: [860, 310]}
barricades:
  - {from: [690, 110], to: [690, 220], rebuild: 0}
  - {from: [810, 690], to: [810, 580], rebuild: 0}
  - {from: [690, 580], to: [690, 690], rebuild: 0}
  - {from: [810, 220], to: [810, 110], rebuild: 0}
mud:
  - {at: [750, 400], radius: 70}
