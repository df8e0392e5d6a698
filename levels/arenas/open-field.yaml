name: Open field
description: Nowhere to hide. The side that aims better wins.
terrain: desert
spawn: {at: [130, 400], radius: 90}
red_spawn: {at: [670, 400], radius: 90}
