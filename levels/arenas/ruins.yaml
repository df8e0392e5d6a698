name: Ruins
description: Broken walls cut the lines of fire, and barricades fill the gaps until they are shot down. Robots are three times as tough here.
terrain: forest
size: [1200, 900]
spawn: {at: [170, 450], radius: 150}
red_spawn: {at: [1030, 450], radius: 150}
robot: {health: 60}
time_limit: 180
standoff: 20
pillars:
  - {at: [600, 450], radius: 36}
  - {at: [470, 300], radius: 24}
  - {at: [730, 600], radius: 24}
  - {at: [470, 620], radius: 24}
  - {at: [730, 280], radius: 24}
  - {at: [600, 140], radius: 28}
  - {at: [600, 760], radius: 28}
walls:
  - {from: [400, 170], to: [480, 130], thickness: 10}
  - {from: [800, 730], to: [720, 770], thickness: 10}
  - {from: [400, 740], to: [480, 780], thickness: 10}
  - {from: [800, 160], to: [720, 120], thickness: 10}
barricades:
  - {from: [470, 345], to: [470, 430], rebuild: 0}
  - {from: [730, 555], to: [730, 470], rebuild: 0}
  - {from: [470, 490], to: [470, 575], rebuild: 0}
  - {from: [730, 410], to: [730, 325], rebuild: 0}
  - {from: [560, 230], to: [640, 250], rebuild: 0}
  - {from: [640, 670], to: [560, 650], rebuild: 0}
