# A drill that beats each rung. Train a new team of the class in the arena, with the rung as a squad on the red spawn.
Rookies: {class: rifleman, arena: open-field, seconds: 300, sliders: {hit_target: 1}}
Cadets: {class: rifleman, arena: open-field, seconds: 600, sliders: {hit_target: 1}}
Recruits: {class: rifleman, arena: open-field, seconds: 600, sliders: {hit_target: 1}}
Flankers: {class: heavy, arena: open-field, seconds: 900, sliders: {hit_target: 1}}
Troopers: {class: marksman, arena: open-field, seconds: 900, sliders: {hit_target: 1, avoid_fire: 0.3}}
Kiters: {class: marksman, arena: open-field, seconds: 900, sliders: {hit_target: 1, avoid_fire: 0.3}}
Regulars: {class: rifleman, arena: trenches, seconds: 900, sliders: {hit_target: 1, avoid_fire: 0.4, take_cover: 0.7}}
Snipers: {class: marksman, arena: open-field, seconds: 900, sliders: {hit_target: 1, avoid_fire: 0.3}}
Veterans: {class: marksman, arena: open-field, seconds: 900, sliders: {hit_target: 1, avoid_fire: 0.3}}
Raiders: {class: heavy, arena: open-field, seconds: 900, sliders: {hit_target: 1}}
Sharpshooters: {class: heavy, arena: hilltop, seconds: 900, sliders: {hit_target: 1, score_points: 0.6, approach_flag: 0.4}}
Bulwark: {class: scout, arena: flag-run, seconds: 900, sliders: {score_points: 1, approach_flag: 0.5, hit_target: 0.3}}
Fusiliers: {class: heavy, arena: open-field, seconds: 900, sliders: {hit_target: 1}}
Phalanx: {class: scout, arena: flag-run, seconds: 1500, sliders: {score_points: 1, approach_flag: 0.5, hit_target: 0.3}}
Battery: {class: mortar, arena: the-wall, seconds: 1500, sliders: {hit_target: 1, avoid_fire: 0.6}}
Legion: {class: mortar, arena: the-wall, seconds: 1500, sliders: {hit_target: 1, approach_enemy: -0.3}}
