"""Looking back on battles and brains: why a battle went as it did, how a species behaves, and a squad's record."""
