name: Decoy
description: "On rails, a robot can only go forward or back. It must follow the flag, unless it feels a turret's aim: then the flag is a decoy, and the turret is the other way. That is XOR, which takes a hidden neuron."
terrain: foundry
senses: [flag_bearing, line_of_fire]
size: [400, 200]
spawn: {at: [100, 100], radius: 100, shape: ring}
bouts: {robots: 1}
robot: {turn_rate: 0, reverse: 1, speed: 120, gun: {range: 0}}
lifetime: 1
tasks:
  - name: Flag ahead
    flags: [{at: [80, 100]}]
    <<: &to_the_flag {sliders: {approach_flag: 1}, goal: {reach: flag, within: 50, share: 0.8}}
  - name: Flag behind
    flags: [{at: [320, 110]}]
    <<: *to_the_flag
  - name: Decoy ahead
    flags: [{at: [80, 100]}]
    enemies: [{kind: turret, at: [320, 110], facing: 180, arc: 0, damage: 0}]
    <<: &to_the_turret {sliders: {approach_enemy: 1}, goal: {reach: enemy, within: 50, share: 0.8}}
  - name: Decoy behind
    flags: [{at: [320, 110]}]
    enemies: [{kind: turret, at: [80, 100], facing: 0, arc: 0, damage: 0}]
    <<: *to_the_turret
