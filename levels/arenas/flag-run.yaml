name: Flag run
description: Carry the flag home three times. Its carrier is slow, so speed wins the first grab and firepower wins the rest.
terrain: forest
size: [1200, 700]
spawn: {at: [140, 350], radius: 120}
red_spawn: {at: [1060, 350], radius: 120}
victory: {kind: flag}
flags:
  - {at: [600, 350]}
barricades:
  - {from: [440, 200], to: [440, 290]}
  - {from: [760, 500], to: [760, 410]}
  - {from: [440, 410], to: [440, 500]}
  - {from: [760, 290], to: [760, 200]}
pillars:
  - {at: [600, 150], radius: 30}
  - {at: [600, 550], radius: 30}
