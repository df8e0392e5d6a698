Rookies: {rating: 0, style: "Random brains, which wander and fire at whatever passes."}
Cadets: {rating: 140, style: "Half-trained riflemen, of whom only some aim."}
Recruits: {rating: 240, style: "Riflemen that make for a flag, and shoot poorly."}
Troopers: {rating: 300, style: "Riflemen that go straight to a flag, and stay there."}
Flankers: {rating: 310, style: "Riflemen that find their way round walls."}
Regulars: {rating: 380, style: "Riflemen that rush in and shoot."}
Kiters: {rating: 380, style: "Riflemen that back off while they fire."}
Snipers: {rating: 470, style: "Riflemen that aim steadily from afar."}
Veterans: {rating: 530, style: "Riflemen that have sparred against the teams above."}
Raiders: {rating: 570, style: "A swarm of scouts, which runs down anything that reloads slowly."}
Sharpshooters: {rating: 590, style: "Marksmen that pick off slow robots from afar."}
Bulwark: {rating: 660, style: "Heavies that walk into rifle fire with their armour forward."}
Fusiliers: {rating: 690, style: "Riflemen that have sparred against every class."}
Phalanx: {rating: 950, style: "Heavies in front of riflemen, with mortars behind."}
Battery: {rating: 970, style: "Riflemen that screen marksmen and mortars."}
Legion: {rating: 990, style: "Heavies and scouts that shield marksmen and mortars."}
