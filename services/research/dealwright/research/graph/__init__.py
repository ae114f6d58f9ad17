"""The knowledge graph: how records become entities and edges, and how they are found again."""
