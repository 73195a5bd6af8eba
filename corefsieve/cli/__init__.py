"""The command line: thin commands, one a file."""
