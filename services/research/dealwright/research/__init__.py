"""The knowledge graph, and the research and enrichment agents."""
