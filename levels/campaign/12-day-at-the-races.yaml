name: A day at the races
terrain: desert
track:
  points: [[330, 700], [640, 700], [710, 560], [590, 450], [690, 290], [590, 110], [440, 220], [290, 100], [110, 170], [190, 370], [90, 540], [150, 690]]
goal: {laps: 1, share: 0.7}
mission:
  chapter: Special training
  briefing: Your squad has been given cars. They see the next checkpoint as a flag. Beat the Learners, four cars against four.
  tools: [teach, smite, converge, move, fresh_blood]
  exam: {race: Learners}
  medals: {silver: 300, gold: 150}
  hints:
    - Go far gets them round. Go fast wins the race.
    - Your four best race. Keep training while the best lap is still falling.
  debriefing: A brain is only senses and controls. It does not mind what body it is in.
  solution:
    steps: [{sliders: {go_far: 1, go_fast: 0.5}}, {train: 120}]
    resits: 20
    resit_after: 45
