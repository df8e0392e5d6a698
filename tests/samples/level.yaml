name: One of everything
description: Every key that a level can have.
size: [900, 700]
spawn: {at: [150, 150], radius: 50, motion: drift, roam: 80, every: 20}
red_spawn: {at: [750, 550], radius: 50}
walls:
  - {from: [300, 300], to: [500, 420], thickness: 10}
pillars:
  - {at: [600, 200], radius: 30}
crates:
  - {at: [250, 500], size: 40, facing: 30, mass: 6}
flags:
  - {at: [800, 100], motion: jump, roam: 90, every: 8}
enemies:
  - {kind: dummy, at: [450, 600], health: 30}
  - {kind: rover, at: [100, 650], to: [400, 650], speed: 30}
  - {kind: turret, at: [700, 350], mode: track, facing: 180, arc: 90, turn_rate: 40, range: 150, cooldown: 0.3, damage: 2}
  - {kind: hunter, at: [850, 650], speed: 35}
  - {kind: player, at: [50, 400]}
  - {kind: squad, at: [600, 600], team: Regulars, count: 4, radius: 30}
robot:
  radius: 6
  mass: 1
  speed: 80
  reverse: 0.5
  turn_rate: 300
  health: 25
  gun: {range: 180, cooldown: 0.4, cone: 20, damage: 3, falloff: 0.2}
sliders: {approach_enemy: -0.2, hit_target: 1, avoid_fire: 0.5, approach_flag: 0.3, stick_together: 0.1, stand_ground: -0.1}
lifetime: 12
goal: {reach: flag, within: 40, share: 0.8}
time_limit: 90
stalemate: 20
