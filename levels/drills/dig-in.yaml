name: Dig in
description: The Regulars storm a line of sandbags. Learn to fight from behind it, and not to climb over. It takes a while, so speed it up.
terrain: desert
senses: [wall_rays, enemy_radar, flag_radar, enemy_bearing, flag_bearing, on_target, line_of_fire, friends, own_health, cover, mud]
spawn: {at: [170, 400], radius: 110}
sandbags:
  - {from: [320, 230], to: [320, 570]}
  - {from: [480, 230], to: [480, 570]}
mud:
  - {at: [400, 290], radius: 55}
  - {at: [400, 400], radius: 55}
  - {at: [400, 510], radius: 55}
enemies:
  - {kind: squad, team: Regulars, at: [690, 400], radius: 85, count: 30}
sliders: {hit_target: 1, avoid_fire: 0.4, take_cover: 0.7}
lifetime: 15
