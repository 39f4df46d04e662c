"""JSON for the answers that every move sends. Building their models would cost most of the move.

Tests check the results against the models in `messages`.
"""

import json

encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def with_fields(json_object: str, **json_values: str) -> str:
    """Adds values that are JSON already to an object that has other fields."""
    added = "".join([f',"{name}":{value}' for name, value in json_values.items()])
    return f"{json_object[:-1]}{added}}}"
