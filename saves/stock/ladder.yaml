Rookies: {rating: 0, style: "Random brains, which wander and fire at whatever passes."}
Cadets: {rating: 150, style: "Half-trained riflemen, of whom only some aim."}
Recruits: {rating: 250, style: "Riflemen that make for a flag, and shoot poorly."}
Flankers: {rating: 320, style: "Riflemen that find their way round walls."}
Troopers: {rating: 320, style: "Riflemen that go straight to a flag, and stay there."}
Kiters: {rating: 390, style: "Riflemen that back off while they fire."}
Regulars: {rating: 390, style: "Riflemen that rush in and shoot."}
Snipers: {rating: 480, style: "Riflemen that aim steadily from afar."}
Veterans: {rating: 550, style: "Riflemen that have sparred against the teams above."}
Raiders: {rating: 580, style: "A swarm of scouts, which runs down anything that reloads slowly."}
Sharpshooters: {rating: 600, style: "Marksmen that pick off slow robots from afar."}
Bulwark: {rating: 670, style: "Heavies that walk into rifle fire with their armour forward."}
Fusiliers: {rating: 700, style: "Riflemen that have sparred against every class."}
Phalanx: {rating: 960, style: "Heavies in front of riflemen, with mortars behind."}
Battery: {rating: 990, style: "Riflemen that screen marksmen and mortars."}
Legion: {rating: 990, style: "Heavies and scouts that shield marksmen and mortars."}
