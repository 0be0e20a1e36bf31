"""Answer the messages that people type. Start at `hearing`."""
