"""Facts and figures in, sentences out, for pages and for the terminal. A module a subject."""
