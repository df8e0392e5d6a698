name: Esses
description: A long straight, and then left and right in quick turns.
terrain: snow
track:
  points: [[330, 700], [640, 700], [710, 560], [590, 450], [690, 290], [590, 110], [440, 220], [290, 100], [110, 170], [190, 370], [90, 540], [150, 690]]
  width: 70
goal: {laps: 1, share: 0.7}
