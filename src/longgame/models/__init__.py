"""Talking to language models: addresses, keys, requests, retries and the spending cap."""
