name: Combined arms
terrain: foundry
tasks:
  - name: Raid
    spawn: {at: [400, 230], radius: 60}
    walls: [{from: [250, 400], to: [550, 400]}]
    flags: [{at: [400, 570]}]
    lifetime: 12
    goal: {reach: flag, within: 50, share: 0.3}
  - name: Assault
    spawn: {at: [400, 200], radius: 60}
    enemies: [{kind: dummy, at: [400, 560], motion: jump, roam: 200}]
    lifetime: 9
mission:
  chapter: Command
  briefing: You need raiders that get round a wall, and gunners, and there is no time to train. But your squad is on record as it came out of every mission. Mix an army from those.
  tools: [army]
  sliders: []
  time_limit: 0
  exam:
    needs:
      - {title: Raiders at the flag, at_least: 0.3}
      - {title: Gunners' damage per second, task: 2, measure: hit_target, at_least: 1}
  medals: {by: result, silver: 0.45, gold: 0.6}
  tutorial:
    - say: Open the army builder. Add some robots that go round walls, and some that shoot.
      point_at: Build an army
      until: {tool: army}
  hints:
    - The squad from The wall goes round walls. The one from Open fire goes for dummies.
    - Try half and half, then press Enlist.
  debriefing: Specialists are quick to train, and an army can hold several kinds.
  solution:
    steps: [{mix: {The wall: 25, Open fire: 25}}]
    resits: 2
    resit_after: 0
