name: Under fire
terrain: desert
spawn: {at: [110, 400], radius: 55}
flags:
  - {at: [690, 400]}
enemies:
  - {kind: turret, at: [400, 470], arc: 360, turn_rate: 360, range: 170, cooldown: 0.03, damage: 4}
lifetime: 13
goal: {reach: flag, within: 50, share: 0.7}
mission:
  chapter: Contact
  briefing: A turret guards the way to the flag. Your squad has just learned to run at enemies. Get them there unhurt.
  tools: [flag, spawn, wall, pillar, dummy, turret, move, erase, lifetime, smite, converge, fresh_blood]
  exam:
    needs:
      - {title: Reach the flag, at_least: 0.7}
      - {title: Damage taken per second, measure: avoid_fire, at_least: -0.4}
  medals: {silver: 400, gold: 200}
  hints:
    - You want two things, so push two sliders.
    - Raise the slider of whichever bar lags. If they hide at the spawn, safety pays too well.
  debriefing: The sliders' proportions say what matters more.
  solution:
    steps: [{sliders: {approach_flag: 1, avoid_fire: 0.5}}, {train: 150}]
    resits: 20
    resit_after: 45
