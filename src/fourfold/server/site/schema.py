"""Prints the JSON Schema of every message. `npm run check` makes the browser's types from it."""

import json
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from fourfold.server import messages


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # each title would become a type of its own

    def field_is_required(self, field: Any, total: bool) -> bool:
        is_tag = field["schema"].get("schema", {}).get("type") == "literal"
        return is_tag or super().field_is_required(field, total)


def message_schema() -> dict[str, Any]:
    modules = [
        import_module(f"{messages.__name__}.{m.name}") for m in iter_modules(messages.__path__)
    ]
    models = [
        model
        for module in modules
        for name, model in getmembers(module, isclass)
        if issubclass(model, BaseModel) and model.__module__ == module.__name__ and name[0] != "_"
    ]
    references, definitions = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_ForTypeScript
    )
    return {"title": "Message", "anyOf": list(references.values()), **definitions}


if __name__ == "__main__":
    print(json.dumps(message_schema()))
