"""Where the code of a daily game or a challenge comes from."""
