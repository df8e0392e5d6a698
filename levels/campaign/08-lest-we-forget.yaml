name: Lest we forget
spawn: {at: [400, 90], radius: 60}
walls:
  - {from: [200, 220], to: [600, 220]}
  - {from: [0, 390], to: [330, 390]}
  - {from: [470, 390], to: [800, 390]}
  - {from: [250, 560], to: [550, 560]}
flags:
  - {at: [400, 700]}
lifetime: 18
goal: {reach: flag, within: 50, share: 0.6}
mission:
  chapter: Special training
  briefing: Your squad has lost its way through the maze, because nothing rewarded it. Teach it again. The exam tests their shooting too, and there is nothing here to shoot at.
  tools: [lifetime, smite, milestone]
  sliders: [approach_flag]
  exam:
    also:
      - name: Shooting
        spawn: {at: [400, 400], radius: 40}
        bouts: {robots: 1}
        enemies: [{kind: hunter, at: [400, 660], speed: 40, range: 110}]
        lifetime: 9
    needs:
      - {title: Reach the flag, at_least: 0.6}
      - {title: Damage dealt to a hunter, task: 2, measure: hit_target, at_least: 0.6}
  medals: {silver: 400, gold: 200}
  tutorial:
    - say: Before you train, press Milestone. It sets today's best brains aside, and children get a few of their genes.
      point_at: Milestone
      until: {tool: milestone}
  hints:
    - Take the exam as soon as the first bar is green. The longer they train, the more they forget.
    - If the shooting is gone, use Start again, and set the milestone first.
  debriefing: A skill that earns nothing fades. A milestone slows that down.
  solution:
    steps: [{press: milestone}, {sliders: {approach_flag: 1}}, {train: 90}]
    resits: 20
    resit_after: 36
