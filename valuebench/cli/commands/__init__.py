"""Each module holds a command. It imports its work only when it runs, so that --help is quick."""
