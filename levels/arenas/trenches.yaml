name: Trenches
description: Each side has a line of sandbags. Whoever leaves it must cross the mud under fire, or go round.
terrain: desert
spawn: {at: [110, 400], radius: 85}
red_spawn: {at: [690, 400], radius: 85}
sandbags:
  - {from: [320, 230], to: [320, 570]}
  - {from: [480, 230], to: [480, 570]}
barricades:
  - {from: [400, 90], to: [400, 170], rebuild: 0}
  - {from: [400, 630], to: [400, 710], rebuild: 0}
mud:
  - {at: [400, 290], radius: 55}
  - {at: [400, 400], radius: 55}
  - {at: [400, 510], radius: 55}
