"""Learn's path: its stages, the tasks in them, and one attempt at a stage. docs/learning.md describes it."""
