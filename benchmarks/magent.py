"""MAgent2's battle, with random actions. Prints agent-steps a second through PettingZoo, and through its own engine.

Run it where magent2 is installed. The game need not be.
"""

from time import perf_counter

import numpy as np
from magent2.environments import battle_v4  # type: ignore[import-not-found]

STEPS, ACTIONS = 1000, 21
rng = np.random.default_rng(0)
env = battle_v4.parallel_env(max_cycles=STEPS)

env.reset(seed=0)
agent_steps, started = 0, perf_counter()
while env.agents:
    agent_steps += len(env.agents)
    env.step(dict(zip(env.agents, rng.integers(ACTIONS, size=len(env.agents)).tolist(), strict=True)))
print(agent_steps / (perf_counter() - started))

env.reset(seed=0)
agent_steps, started = 0, perf_counter()
for _ in range(STEPS):
    for side in env.handles:
        agents = len(env.env.get_observation(side)[0])
        env.env.set_action(side, rng.integers(ACTIONS, size=agents, dtype=np.int32))
        agent_steps += agents
    env.env.step()
    for side in env.handles:
        env.env.get_reward(side)
    env.env.clear_dead()
print(agent_steps / (perf_counter() - started))
