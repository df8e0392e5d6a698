name: City block
description: Four straights and four sharp corners. Brake, or meet the wall.
terrain: foundry
track:
  points: [[400, 110], [640, 110], [690, 160], [690, 640], [640, 690], [160, 690], [110, 640], [110, 160], [160, 110]]
  width: 70
goal: {laps: 1, share: 0.7}
