"""Everything that is stored: the engine, the tables, and one module of queries a subject."""
