name: Marsh
description: The hill is an island in the mud. Two dry causeways lead to it, and everything on them is in plain sight.
terrain: forest
size: [1100, 800]
spawn: {at: [150, 400], radius: 130}
red_spawn: {at: [950, 400], radius: 130}
victory: {kind: hill, radius: 90}
flags:
  - {at: [550, 400]}
mud:
  - {at: [410, 280], radius: 75}
  - {at: [690, 520], radius: 75}
  - {at: [410, 520], radius: 75}
  - {at: [690, 280], radius: 75}
  - {at: [550, 215], radius: 80}
  - {at: [550, 585], radius: 80}
barricades:
  - {from: [330, 370], to: [330, 430]}
  - {from: [770, 430], to: [770, 370]}
