"""Writes the parts that many messages share as JSON once, and not again for each message.

A move sends one position to every socket of its room, and most of it recurs in other positions.
"""

from functools import cached_property
from typing import ClassVar

from pydantic import BaseModel

from fourfold.server.web.language import readers_language


class Spliced(BaseModel):
    """A model whose `spliced` fields each hold a `Spliced` model, or a list of them."""

    spliced: ClassVar[tuple[str, ...]] = ()

    def as_json(self) -> str:
        """What `model_dump_json` gives, but for the order of the fields."""
        text = self.model_dump_json(exclude=set(self.spliced))[:-1]
        for field in self.spliced:
            value = getattr(self, field)
            if isinstance(value, list):
                text += f',"{field}":[{",".join([part.as_json() for part in value])}]'
            else:
                text += f',"{field}":{value.as_json()}'
        return text + "}"


class Shared(Spliced):
    """A model that keeps its JSON in each language, and so must never be changed."""

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {}

    def as_json(self) -> str:
        texts, language = self._texts, readers_language()
        if language not in texts:
            texts[language] = super().as_json()
        return texts[language]
