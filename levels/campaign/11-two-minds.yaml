name: Two minds
terrain: snow
spawn: {at: [400, 400], radius: 50}
enemies:
  - {kind: dummy, at: [400, 400], motion: jump, roam: 220, every: 8}
lifetime: 7
tasks:
  - {name: Charge}
  - {name: Scatter}
mission:
  chapter: Special training
  briefing: Two tasks, played in turn. In one they must close in on the dummy, and in the other keep away. The fields look just the same, so one way of behaving cannot do both.
  tools: [brains, lifetime, smite, converge, fresh_blood]
  exam:
    needs:
      - {title: "Charge: nearness", measure: approach_enemy, at_least: 0.58}
      - {title: "Scatter: nearness", task: 2, measure: approach_enemy, at_most: 0.35}
  medals: {silver: 300, gold: 150}
  tutorial:
    - say: Open Inspect, and under Brains choose A behaviour for each task.
      point_at: Inspect
      until: {tool: brains}
  hints:
    - Each task has its own sliders. Choose the task above them.
    - Push Approach enemy right in Charge, and left in Scatter.
  debriefing: Outside these tasks, such a brain uses its first behaviour. In Territory you can order the other.
  solution:
    steps: [{brains: multitask}, {sliders: {approach_enemy: 1}}, {task: 2}, {sliders: {approach_enemy: -1}}, {train: 120}]
    resits: 20
