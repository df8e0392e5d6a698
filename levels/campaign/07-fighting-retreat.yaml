name: Fighting retreat
terrain: snow
spawn: {at: [400, 400], radius: 40}
bouts: {robots: 1}
enemies:
  - {kind: hunter, at: [400, 660], speed: 40, range: 110}
lifetime: 9
mission:
  chapter: Contact
  briefing: Each robot meets a hunter alone, on a field of its own. Your gun reaches further than the hunter's, and robots can drive backward.
  tools: [flag, spawn, wall, pillar, dummy, turret, hunter, move, erase, lifetime, smite, converge, fresh_blood]
  exam:
    needs:
      - {title: Damage dealt per second, measure: hit_target, at_least: 1.2}
      - {title: Damage taken per second, measure: avoid_fire, at_least: -0.3}
  medals: {silver: 400, gold: 200}
  hints:
    - Reward hits alone until they shoot well. Then reward not being hit too.
    - If they stand and trade shots, hits pay too well. Raise Avoid fire. If they only run, lower it, or try Fresh blood.
  debriefing: You never showed them how to back off while firing. You only said what you wanted.
  solution:
    steps: [{sliders: {hit_target: 1}}, {train: 75}, {sliders: {avoid_fire: 1}}, {train: 75}]
    when_stuck: [{press: fresh_blood}, {sliders: {avoid_fire: 0}}, {train: 45}, {sliders: {avoid_fire: 1}}, {train: 45}]
    resits: 20
    resit_after: 45
