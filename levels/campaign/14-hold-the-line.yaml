name: Hold the line
terrain: desert
size: [1000, 800]
spawn: {at: [85, 400], radius: 70}
red_spawn: {at: [915, 400], radius: 70}
flags:
  - {at: [500, 130]}
  - {at: [500, 400]}
  - {at: [500, 670]}
enemies:
  - {kind: dummy, at: [500, 400], motion: drift, roam: 380, every: 9}
  - {kind: dummy, at: [500, 400], motion: drift, roam: 380, every: 11}
  - {kind: dummy, at: [500, 400], motion: drift, roam: 380, every: 13}
robot:
  gun: {range: 150}
lifetime: 12
mission:
  chapter: Command
  briefing: In this exam you give the orders. A platoon sees its order as a flag, and a zone goes to the side with more robots in it. First train a squad that goes to flags and shoots on the way.
  exam: {territory: Recruits}
  medals: {silver: 400, gold: 200}
  hints:
    - Reward both Approach flag and Hit target.
    - Click a flag and set it to Jump, so that they learn to follow any order.
    - In the exam, two zones of the three are enough. Send two platoons to each.
  debriefing: You trained them, and then you led them.
  solution:
    steps:
      - {erase: [500, 130]}
      - {erase: [500, 670]}
      - {erase: [500, 400]}
      - place: {kind: flag, at: [500, 400], motion: jump, roam: 300, every: 17}
      - place: {kind: spawn, at: [500, 400], motion: jump, roam: 350, every: 7}
      - sliders: {approach_flag: 1, hit_target: 0.5}
      - train: 180
    resits: 15
    resit_after: 90
    orders:
      - {platoon: 1, to: [500, 400]}
      - {platoon: 2, to: [500, 400]}
      - {platoon: 3, to: [500, 670]}
      - {platoon: 4, to: [500, 670]}
