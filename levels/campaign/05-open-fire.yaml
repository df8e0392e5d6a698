name: Open fire
terrain: desert
spawn: {at: [400, 400], radius: 60, motion: jump, roam: 250, every: 15}
enemies:
  - {kind: dummy, at: [250, 550], motion: jump, roam: 220, every: 11}
  - {kind: dummy, at: [550, 250], motion: jump, roam: 220, every: 13}
lifetime: 8
mission:
  chapter: Contact
  briefing: Every robot has a gun. It hits what is straight ahead, and hurts more up close. Make them use it, and well.
  tools: [flag, spawn, wall, pillar, dummy, rover, move, erase, lifetime, smite, converge, fresh_blood]
  exam:
    needs: [{title: Damage dealt per second, measure: hit_target, at_least: 2.6}]
  medals: {silver: 240, gold: 120}
  hints:
    - Reward the hits themselves.
    - Sliders add up. A little Approach enemy beside Hit target gets them into range.
  debriefing: Your squad can fight now. Next, the targets shoot back.
  solution:
    steps: [{sliders: {hit_target: 1, approach_enemy: 0.3}}, {train: 90}]
    resits: 20
