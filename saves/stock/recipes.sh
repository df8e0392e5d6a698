#!/usr/bin/env bash
# Trains the stock armies that use classes, in the current folder. It takes about two hours on two cores.
# It needs a checkout, with its .venv/bin on the PATH.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
arenas=(--arena open-field --arena pillars --arena trenches --arena hilltop --arena flag-run)

# spar OUT TEAM PLATOON BATTLES SEED OPPONENT...
spar() {
  neurosquad spar "${@:6}" --team "$2.json" --platoon "$3" "${arenas[@]}" --battles "$4" --seed "$5" --out "$1.json"
}

# Each fighting class learns to move and to shoot, and then spars twice against the other three.
fighters=(rifleman scout heavy marksman)
for class in "${fighters[@]}"; do
  neurosquad train hold-the-flag --class "$class" --seconds 300 --seed 1 --out "$class-0.json"
  neurosquad train target-practice --team "$class-0.json" --seconds 300 --seed 1 --out "$class-0.json"
done
for round in 1 2; do
  for class in "${fighters[@]}"; do
    others=()
    for other in "${fighters[@]}"; do [ "$other" = "$class" ] || others+=("$other-$((round - 1)).json"); done
    spar "$class-$round" "$class-$((round - 1))" 1 2000 "$round" "${others[@]}"
  done
done
spar heavy-3 heavy-2 1 3500 3 {rifleman,scout,heavy,marksman}-2.json

# Mortars learn behind other robots, in a first mixed army.
neurosquad train sniping --class mortar --seconds 600 --seed 1 --out mortar-0.json
neurosquad army mortar-0.json:5@-1,0 heavy-3.json:15@1,0 scout-2.json:9@0,0 --out legion-0.json
field=(rifleman-2.json scout-2.json heavy-3.json marksman-2.json)
spar legion-1 legion-0 1 3000 1 "${field[@]}"
spar legion-2 legion-1 2 3000 1 "${field[@]}"
neurosquad spar legion-2.json --class mortar --arena open-field --arena pillars --battles 1500 --seed 1 --out mortar-1.json

# The other pure armies have their third round, with mortars among the opponents.
for class in rifleman scout marksman; do
  others=()
  for other in "${field[@]}" mortar-1.json; do [ "$other" = "$class-2.json" ] || others+=("$other"); done
  spar "$class-3" "$class-2" 1 3500 3 "${others[@]}"
done
cp rifleman-3.json Fusiliers.json
cp scout-3.json Raiders.json
cp heavy-3.json Bulwark.json
cp marksman-3.json Sharpshooters.json

# The platoons of the mixed armies spar one at a time. An army that is drafted gives the platoon that last learned.
field=({rifleman,scout,heavy,marksman}-3.json mortar-1.json)
neurosquad army legion-2.json:15@1,0 scout-3.json:9@0,0 legion-1.json:5@-1,0 --out legion-3.json
spar legion-4 legion-3 1 4000 2 "${field[@]}"
spar legion-5 legion-4 2 2000 2 "${field[@]}"
neurosquad army rifleman-3.json:37@0.3,0 legion-1.json:5@-1,0 --out battery-0.json
spar battery-1 battery-0 1 3000 1 "${field[@]}"
spar battery-2 battery-1 2 2000 1 "${field[@]}"
neurosquad army battery-1.json:19@0,0 legion-4.json:9@1,0 battery-2.json:5@-1,0 --out phalanx-0.json
spar phalanx-1 phalanx-0 1 2500 1 "${field[@]}"
spar phalanx-2 phalanx-1 2 2500 1 "${field[@]}"
neurosquad army legion-4.json:13@1,0 legion-1.json:5@-1,0 legion-5.json:7@0,0 marksman-3.json:4@-0.5,0 --out Legion.json
neurosquad army battery-1.json:24@0.3,0 battery-2.json:6@-1,0 marksman-3.json:8@-0.5,0 --out Battery.json
neurosquad army phalanx-2.json:9@1,0 phalanx-1.json:19@0,0 battery-2.json:5@-1,0 --out Phalanx.json

# Then they take turns with a search for the small brains that beat them, which win most often in these two arenas.
arenas+=(--arena open-field --arena pillars)
find_small_brains() {
  PYTHONPATH=$checkout python -m benchmarks small-brains {Battery,Phalanx,Legion}.json \
    --seed "$1" --generations "$2" --save "small-$1"
}
# harden "ARMY:PLATOON ..." BATTLES SEED OPPONENT...
harden() {
  for step in $1; do spar "${step%:*}" "${step%:*}" "${step#*:}" "$2" "$3" "${field[@]}" "${@:4}"; done
}
find_small_brains 1 40
harden "Legion:1 Legion:2 Battery:1 Battery:2 Phalanx:1 Phalanx:2" 3000 1 small-*-{rifleman,heavy,marksman}.json
find_small_brains 2 40
harden "Legion:2 Legion:3 Battery:2 Battery:3 Phalanx:2 Phalanx:3" 3000 2 small-*-{rifleman,heavy,marksman}.json
find_small_brains 3 40
harden "Legion:1 Battery:1 Phalanx:1" 6000 3 small-*-{rifleman,heavy,marksman}.json small-3-{scout,mortar}.json
find_small_brains 4 40
harden "Legion:2 Battery:2 Phalanx:3" 6000 4 small-*.json
find_small_brains 0 80
harden "Legion:1 Battery:1 Phalanx:1 Phalanx:2" 6000 5 small-*.json
