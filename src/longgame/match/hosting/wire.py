"""What a seat's server and its callers agree on, beyond MCP itself."""

REQUEST_LIMIT = 1 << 20
"""In bytes. The longest move of any game is a small fraction of it."""

TOO_LARGE = f"The request is larger than the limit of {REQUEST_LIMIT >> 20} MB. Nothing was done."

AGE_KEY = "longgame/age"
"""Where a request's `_meta` may say how many seconds ago its caller began, if it is slow to start."""

STATUS_KEY = "longgame/status"
"""Where a result's `_meta` has the seat's status. Not in `structuredContent`, which clients show in place of text."""
