"""A game in words, for language models. See docs/envs.md."""
