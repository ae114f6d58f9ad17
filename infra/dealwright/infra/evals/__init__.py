"""Evals: labelled cases played along both lines, by rules or a model, without servers."""
