"""A regular package, so that no installed one called `tests` (spylls has one) can hide it."""
