"""One module per family of ops. Importing a module registers its oracles."""
