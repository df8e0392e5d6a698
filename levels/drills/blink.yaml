name: Blink
description: Senses work only in flashes, and these robots turn slowly. A brain must grow a memory, to go on turning in the dark.
terrain: snow
senses: [flag_bearing]
spawn: {at: [400, 250], radius: 30}
robot: {turn_rate: 50, reverse: 0, solid: false}
jamming: {blackouts: 0.8, blackout_length: 0.3}
flags:
  - {at: [400, 550]}
sliders: {approach_flag: 1}
lifetime: 10
goal: {reach: flag, within: 50, share: 0.8}
