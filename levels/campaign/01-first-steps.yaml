name: First steps
terrain: forest
spawn: {at: [400, 250], radius: 60}
flags:
  - {at: [400, 550], motion: jump, roam: 160, every: 12}
lifetime: 6
goal: {reach: flag, within: 50, share: 0.8}
mission:
  chapter: Boot camp
  briefing: These fifty robots are your squad. Their brains are random, and you cannot program them. You can only reward them.
  tools: []
  sliders: [approach_flag]
  exam:
    needs: [{title: Reach the flag, at_least: 0.8}]
  medals: {silver: 120, gold: 60}
  tutorial:
    - say: Drag Approach flag to the right. Robots that get near the flag will then score better.
      point_at: Approach flag
      until: {slider: approach_flag}
    - say: Each white pulse is a birth. The worst brain is replaced by a child of good ones.
      until: {seconds: 12}
    - say: Speed time up, and watch them learn.
      point_at: 4x
      until: {speed: 2}
    - say: This bar shows how many reach the flag. Wait for it to turn green.
      point_at: Reach the flag
      until: {event: ready}
    - say: They are ready. In the exam, learning is switched off.
      point_at: Take the exam
      until: {event: exam}
  hints:
    - The slider has to be right of its middle. To the left, it rewards keeping away.
  debriefing: Nobody told them how to steer. You said what was good, and evolution found the way.
  solution:
    steps: [{sliders: {approach_flag: 1}}, {train: 35}]
    resits: 6
    resit_after: 20
