"""Building an index: files -> tokens -> counts -> smoothing -> pruning -> packing."""
