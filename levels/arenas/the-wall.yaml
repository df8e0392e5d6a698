name: The wall
description: The sides start out of each other's sight. A team must find its way round to find the fight.
terrain: foundry
spawn: {at: [160, 400], radius: 85}
red_spawn: {at: [640, 400], radius: 85}
walls:
  - {from: [400, 290], to: [400, 510], thickness: 10}
  - {from: [330, 110], to: [400, 170]}
  - {from: [470, 110], to: [400, 170]}
  - {from: [330, 690], to: [400, 630]}
  - {from: [470, 690], to: [400, 630]}
