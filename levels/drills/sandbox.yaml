name: Sandbox
description: An empty field, for a drill of your own.
spawn: {at: [400, 250], radius: 60}
