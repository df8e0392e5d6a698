name: Crate yard
description: Short guns, and cover that gives way to whoever pushes. Get close, and stay together.
size: [640, 640]
spawn: {at: [100, 320], radius: 80}
red_spawn: {at: [540, 320], radius: 80}
crates:
  - {at: [320, 320], size: 56, facing: 45, mass: 10}
  - {at: [320, 170], size: 44}
  - {at: [320, 470], size: 44}
  - {at: [240, 250]}
  - {at: [400, 390]}
  - {at: [240, 390]}
  - {at: [400, 250]}
robot:
  gun: {range: 90, cone: 50, damage: 3}
