name: Fight or flight
description: Two tasks, played in turn. Attack the dummy in one, and flee the hunter in the other. Under Inspect, try a behaviour for each task.
terrain: forest
spawn: {at: [400, 400], radius: 60}
lifetime: 8
tasks:
  - name: Attack
    enemies:
      - {kind: dummy, at: [400, 650], motion: jump, roam: 300}
    sliders: {approach_enemy: 1, hit_target: 1}
    goal: {reach: enemy, within: 80, share: 0.8}
  - name: Flee
    enemies:
      - {kind: hunter, at: [400, 650]}
    sliders: {approach_enemy: -1, avoid_fire: 1}
