name: The wall
terrain: desert
spawn: {at: [400, 230], radius: 60}
walls:
  - {from: [250, 400], to: [550, 400]}
flags:
  - {at: [400, 570]}
lifetime: 12
goal: {reach: flag, within: 50, share: 0.8}
mission:
  chapter: Boot camp
  briefing: Your squad heads straight for a flag. Now a wall is in the way, and straight is wrong.
  tools: [lifetime, smite, fresh_blood]
  sliders: [approach_flag]
  exam:
    needs: [{title: Reach the flag, at_least: 0.8}]
  medals: {silver: 240, gold: 120}
  tutorial:
    - say: Sliders start at 0 in each mission, and the clock waits for you. Reward the flag again.
      point_at: Approach flag
      until: {slider: approach_flag}
    - say: Click any robot on the field. Its five white rays feel for walls, and the arrow is the flag.
      until: {event: robot clicked}
    - say: That is its brain, from senses to controls. Now go back to the mission, and wait for the bar.
      point_at: Mission
      until: {event: ready}
    - say: One robot found the way, and its children took over.
      point_at: Take the exam
      until: {event: exam}
  hints:
    - Wait until the bar has been green for a little while. Newborns sit the exam too.
    - Smite robots that sit behind the wall. Each is replaced at once by a child of better ones.
  debriefing: A lucky mutation steered one robot round. Selection did the rest.
  solution:
    steps: [{sliders: {approach_flag: 1}}, {train: 100}]
    resits: 20
