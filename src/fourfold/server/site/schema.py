"""Prints the JSON Schema of every message. `npm run check` makes the browser's types from it."""

import json
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import walk_packages
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from fourfold import server


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # each title would become a type of its own

    def field_is_required(self, field: Any, total: bool) -> bool:
        is_tag = field["schema"].get("schema", {}).get("type") == "literal"
        return is_tag or super().field_is_required(field, total)


def message_schema() -> dict[str, Any]:
    names = (found.name for found in walk_packages(server.__path__, f"{server.__name__}."))
    modules = [import_module(name) for name in names if "messages" in name]
    models = [
        model
        for module in modules
        for name, model in getmembers(module, isclass)
        if issubclass(model, BaseModel) and model.__module__ == module.__name__ and name[0] != "_"
        if not model.__pydantic_generic_metadata__["parameters"] and name.isidentifier()
    ]
    references, definitions = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_ForTypeScript
    )
    return {"title": "Message", "anyOf": list(references.values()), **definitions}


if __name__ == "__main__":
    print(json.dumps(message_schema()))
