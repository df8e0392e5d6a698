name: Lest we forget
spawn: {at: [400, 200], radius: 60}
enemies:
  - {kind: dummy, at: [400, 540], motion: jump, roam: 180, every: 10}
lifetime: 9
goal: {reach: enemy, within: 50, share: 0.7}
mission:
  chapter: Special training
  briefing: Your squad has learned to keep its distance. Now it must close in again. You may only reward nearness, but the exam tests shooting too, and a skill that earns nothing fades.
  tools: [lifetime, smite, converge, milestone, fresh_blood]
  sliders: [approach_enemy]
  exam:
    needs:
      - {title: Get close, at_least: 0.7}
      - {title: Damage dealt per second, measure: hit_target, at_least: 1}
  medals: {silver: 400, gold: 200}
  tutorial:
    - say: Before you train, press Milestone. It records how today's best brains act, and children that forget it rank lower.
      point_at: Milestone
      until: {tool: milestone}
  hints:
    - Push Approach enemy to the right, and take the exam as soon as both bars are green.
    - If they stay away for minutes, the milestone is holding them back. Let it go, under Timeline.
    - If the shooting is gone, start again and set the milestone first.
  debriefing: Set a milestone whenever you move on from a skill that you want to keep.
  solution:
    steps: [{press: milestone}, {sliders: {approach_enemy: 1}}, {train: 120}]
    resits: 20
