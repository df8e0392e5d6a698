name: Hilltop
description: Hold the hill in the middle. Its sandbags favour whoever gets there first, unless shells come down on it.
terrain: forest
size: [1100, 760]
spawn: {at: [150, 380], radius: 130}
red_spawn: {at: [950, 380], radius: 130}
victory: {kind: hill}
flags:
  - {at: [550, 380]}
sandbags:
  - {from: [490, 330], to: [490, 430]}
  - {from: [610, 430], to: [610, 330]}
pillars:
  - {at: [430, 170], radius: 26}
  - {at: [670, 590], radius: 26}
  - {at: [430, 590], radius: 26}
  - {at: [670, 170], radius: 26}
