"""The machinery of a game's rules: actions, ledgers, phases, positions and dice."""
