name: Follow me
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
  briefing: The way to the flag starts by leading away from it, and there is no time to wait for luck. Drive it yourself, and let them learn from you.
  tools: [teach, smite, converge]
  sliders: [approach_flag, move_like_me]
  time_limit: 240
  exam:
    needs: [{title: Reach the flag, at_least: 0.5}]
  medals: {silver: 150, gold: 60}
  tutorial:
    - say: Open the Teach tab and choose Drive and record. Drive to the flag two or three times, then press Teach the team.
      point_at: Teach
      until: {tool: teach}
  hints:
    - Robots cannot see the map. Drive to a wall, and follow it closely, always on the same side.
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
