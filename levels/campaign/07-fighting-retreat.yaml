name: Fighting retreat
spawn: {at: [400, 400], radius: 60, motion: jump, roam: 250, every: 9}
enemies:
  - {kind: hunter, at: [400, 700], speed: 40, range: 110}
lifetime: 9
mission:
  chapter: Contact
  briefing: The hunter comes for you. Your guns reach further than its own, and your robots can drive backward.
  tools: [flag, spawn, wall, pillar, dummy, turret, hunter, move, erase, lifetime, smite, converge]
  exam:
    needs:
      - {title: Damage dealt a second, measure: hit_target, at_least: 1.2}
      - {title: Damage taken a second, measure: avoid_fire, at_least: -0.3}
  medals: {silver: 400, gold: 200}
  hints:
    - Reward hitting, and not being hit.
    - If they stand and trade shots, hits pay too well. Put Avoid fire above Hit target, and push Approach enemy to the left for a while.
  debriefing: Backing off while firing is a classic result of NERO.
  solution:
    steps: [{sliders: {hit_target: 0.5, avoid_fire: 1, approach_enemy: -0.6}}, {train: 90}, {sliders: {approach_enemy: -0.1}}, {train: 60}]
    resits: 20
    resit_after: 45
