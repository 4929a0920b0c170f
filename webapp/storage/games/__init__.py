"""Solo games of every kind, who may see them, and what their reviews found."""
