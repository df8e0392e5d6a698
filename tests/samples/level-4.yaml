version: 4
name: Sample
terrain: snow
spawn: {at: [100, 100], radius: 20}
red_spawn: {at: [220, 100], radius: 20}
flags: [{at: [100, 300]}]
sliders: {approach_flag: 1}
lifetime: 2
time_limit: 3
