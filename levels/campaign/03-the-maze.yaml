name: The maze
terrain: foundry
spawn: {at: [400, 90], radius: 60}
walls:
  - {from: [200, 220], to: [600, 220]}
  - {from: [0, 390], to: [330, 390]}
  - {from: [470, 390], to: [800, 390]}
  - {from: [250, 560], to: [550, 560]}
  - {from: [250, 555], to: [250, 515]}
  - {from: [550, 555], to: [550, 515]}
flags:
  - {at: [400, 700]}
lifetime: 22
goal: {reach: flag, within: 50, share: 0.7}
mission:
  chapter: Boot camp
  briefing: When a task is too hard, no robot scores and nothing is learned. So build up to it. The field is yours to change, but the exam is always on the whole maze.
  tools: [wall, pillar, flag, spawn, move, erase, lifetime, smite, converge, fresh_blood]
  sliders: [approach_flag, explore]
  exam:
    needs: [{title: Reach the flag, at_least: 0.7}]
  medals: {silver: 600, gold: 300}
  tutorial:
    - say: Make the task easier first. Choose Erase.
      point_at: Erase
      until: {tool: erase}
    - say: Click a wall to take it away. The top one will do.
      until: {event: field changed}
    - say: Now reward the flag.
      point_at: Approach flag
      until: {slider: approach_flag}
    - say: Train until this bar turns green. 16x helps.
      point_at: Reach the flag
      until: {event: ready}
    - say: Now put the wall back.
      point_at: Reset the field
      until: {event: field restored}
  hints:
    - If nobody gets through, erase another wall, and put them back one at a time.
    - When a few robots find the way, click one and press Converge. The whole squad is rebuilt from it.
    - If they all pile up in one dead end, push Explore. It rewards going where the squad has seldom been.
    - A longer lifetime lets slow robots get there and be rewarded. In the exam they have 22 seconds.
  debriefing: Start easy, and add one difficulty at a time. Most hard skills are taught that way.
  solution:
    steps: [{erase: [250, 560]}, {sliders: {approach_flag: 1}}, {train: 90}, {place: {kind: wall, from: [250, 560], to: [550, 560]}}, {train: 45}]
    when_stuck: [{sliders: {explore: 1}}, {press: fresh_blood}, {train: 90}]
    resits: 20
    resit_after: 45
