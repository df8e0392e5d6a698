name: Long range
description: Guns reach twice as far here, with a narrow cone. Steady aim beats a headlong rush.
terrain: snow
size: [1100, 700]
spawn: {at: [110, 350], radius: 90}
red_spawn: {at: [990, 350], radius: 90}
robot:
  gun: {range: 420, cone: 10, falloff: 0, cooldown: 0.7}
