name: Follow me
terrain: forest
spawn: {at: [400, 400], radius: 50}
walls:
  - {from: [250, 520], to: [550, 520]}
  - {from: [250, 520], to: [250, 330]}
  - {from: [550, 520], to: [550, 330]}
flags:
  - {at: [400, 680]}
lifetime: 16
goal: {reach: flag, within: 50, share: 0.5}
mission:
  chapter: Special training
  briefing: The way to the flag starts by leading away from it, and luck may take too long. Drive it yourself, and let them learn from you.
  tools: [teach, smite, converge]
  sliders: [approach_flag, move_like_me]
  time_limit: 600
  exam:
    needs: [{title: Reach the flag, at_least: 0.5}]
  medals: {silver: 150, gold: 60}
  tutorial:
    - say: Open Teach and choose Show them how. Robots cannot see the map, so draw a path up to the wall and closely along it to the flag. Do that three times, the same way round.
      point_at: Teach
      until: {tool: teach}
  hints:
    - Remove takes that missed the flag, add a good one, and teach again.
    - After teaching, reward the flag. Evolution picks the pupils that got it.
  debriefing: A demonstration gives evolution a place to start.
  solution:
    steps:
      - drive: {through: [[400, 490], [520, 490], [520, 310], [580, 300], [580, 530], [400, 680]], seconds: 48}
      - {press: teach}
      - {sliders: {approach_flag: 1}}
      - {train: 40}
    resits: 10
    resit_after: 20
