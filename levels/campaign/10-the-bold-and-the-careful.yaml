name: The bold and the careful
terrain: desert
spawn: {at: [400, 160], radius: 70}
bouts: {robots: 1}
enemies:
  - {kind: turret, at: [400, 540], mode: track, arc: 360, turn_rate: 360, range: 170, cooldown: 0.3, damage: 0.45}
sliders: {hit_target: 1, avoid_fire: 1}
lifetime: 10
mission:
  chapter: Special training
  briefing: Each robot faces the turret alone. Shots hurt twice as much up close, and there the turret hits back. A good squad has bold robots and careful ones. The exam measures how much of the chart of hits against safety your robots cover.
  tools: [pareto, lifetime, smite, fresh_blood]
  sliders: [hit_target, avoid_fire]
  exam:
    needs: [{title: Trade-off covered, measure: hypervolume, at_least: 0.52}]
  medals: {silver: 500, gold: 300}
  tutorial:
    - say: Push Hit target to the right, and Avoid fire too.
      point_at: Hit target
      until: {slider: hit_target}
    - say: Switch Trade-offs on. Sliders then stop adding up, and each is a goal of its own.
      point_at: Pareto
      until: {tool: pareto}
  hints:
    - Push both Hit target and Avoid fire to the right.
    - The Trade-offs tab shows each robot as a point. You want points far to the right, and points at the top.
  debriefing: No single robot is best. The front holds the best for each taste.
  solution:
    steps: [{press: pareto}, {sliders: {hit_target: 1, avoid_fire: 1}}, {train: 200}]
    resits: 20
    resit_after: 45
