"""What the solvers have worked out."""
