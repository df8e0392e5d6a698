version: 3
name: Objective
description: The keys that version 3 added.
spawn: {at: [250, 400], radius: 60}
red_spawn: {at: [550, 400], radius: 60}
flags: [{at: [400, 400]}]
victory: {kind: hill, hold: 3, radius: 70, captures: 2, reinforce: 4}
robot: {armour: 0.1, gun: {min_range: 5, pierces: true, blast: 0, flight: 1}}
sliders: {score_points: 1}
