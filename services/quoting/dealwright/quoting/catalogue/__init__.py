"""Products, prices, stock and terms: how they are stored and looked up."""
