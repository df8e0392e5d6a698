name: OpenNERO 2011
description: The field and rules of the 2011 tournament. Slow robots pass through each other, and narrow guns fire by themselves.
spawn: {at: [400, 267], radius: 20, shape: square}
red_spawn: {at: [400, 533], radius: 20, shape: square}
walls:
  - {from: [300, 400], to: [500, 400], thickness: 4}
  - {from: [0, 0], to: [800, 0], thickness: 4}
  - {from: [800, 0], to: [800, 800], thickness: 4}
  - {from: [800, 800], to: [0, 800], thickness: 4}
  - {from: [0, 800], to: [0, 0], thickness: 4}
pillars:
  - {at: [200, 200], radius: 0.5}
  - {at: [600, 200], radius: 0.5}
  - {at: [200, 600], radius: 0.5}
  - {at: [600, 600], radius: 0.5}
robot:
  radius: 4            # in recordings of the original, robots keep 6 units from a wall's centre line
  speed: 30            # one unit a tick
  reverse: 1
  turn_rate: 343.775   # 0.2 radians a tick
  health: 20
  solid: false
  gun:
    automatic: true
    aim: nearest
    cone: 4
    range: 1200
    cooldown: 0.03
    damage: 1
    falloff: 0
    chance_near: 0.25  # far shots did hit more often, and the teams were trained on that
    chance_far: 1
    far: 600
time_limit: 100
stalemate: 600         # only the clock ends a stand-off
standoff: 600
# For training here. Enemies sit battles out.
enemies:
  - {kind: dummy, at: [400, 533], motion: jump, roam: 130}
sliders: {approach_enemy: 0.5, hit_target: 1}
lifetime: 20
