"""The shapes that all features' requests and answers share."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from fourfold.server import limits
from fourfold.server.web.language import Words
from fourfold.server.web.shared_json import Spliced

Shown = TypeVar("Shown")  # a topic's snapshot

Count = Annotated[int, Field(strict=True, ge=0)]
Key = Annotated[str, Field(max_length=limits.KEY_LENGTH)]
RequestId = Annotated[
    str,
    Field(
        min_length=16,
        max_length=limits.KEY_LENGTH,
        description="Long, random and private: a repeat with it gets the same seat back",
    ),
]


class Asked(BaseModel):
    """A misspelt field is refused, where it would otherwise leave a default in its place."""

    model_config = ConfigDict(extra="forbid")


class Hello(Asked):
    """A socket's first message."""

    secret: Key | None = None


class RefusalWith(BaseModel, Generic[Shown]):
    error: str = Field(description='A fixed name, such as "stale" or "illegal-move"')
    reason: Words = Field(description="A sentence to show")
    snapshot: Shown | None = None


class RefusalMessageWith(RefusalWith[Shown], Generic[Shown]):
    type: Literal["refusal"] = "refusal"
    id: str | None
    status: int


class SnapshotMessageWith(Spliced, Generic[Shown]):
    spliced = ("snapshot",)

    type: Literal["snapshot"] = "snapshot"
    ack: str | None = Field(default=None, description="The id of the command that this answers")
    snapshot: Shown


class HeartbeatMessage(BaseModel):
    type: Literal["heartbeat"] = "heartbeat"
    revision: int


class Health(BaseModel):
    status: Literal["ok"] = "ok"
