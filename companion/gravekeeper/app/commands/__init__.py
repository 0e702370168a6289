"""The subcommands of `gravekeeper`."""
