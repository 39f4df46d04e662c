"""Choosing how to be told."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from fourfold.server.web.messages import Asked, Key

NoticeKind = Literal["turn", "clock", "challenge", "result"]
NOTICE_KINDS: list[NoticeKind] = list(get_args(NoticeKind))
Kinds = Annotated[list[NoticeKind], Field(max_length=len(NOTICE_KINDS))]


class PushKeys(BaseModel):
    p256dh: Key
    auth: Key


class PushSubscription(BaseModel):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: str = Field(max_length=2000)
    keys: PushKeys


class ChoosePush(Asked):
    subscription: PushSubscription
    kinds: Kinds | None = Field(default=None, description="Empty to stop; null leaves them be")


class SetAddress(Asked):
    address: str = Field(max_length=254, description="Empty to remove it")
    password: Key


class ChooseMail(Asked):
    kinds: Kinds


class MailToken(Asked):
    token: Key


class ForgottenPassword(Asked):
    name: Key


class ResetPassword(MailToken):
    password: Key


class MailChoices(BaseModel):
    address: str
    confirmed: bool
    kinds: list[NoticeKind]


class NoticeChoices(BaseModel):
    push_key: str | None = Field(description="The site's public key; null if it has no push")
    has_mail: bool
    mail: MailChoices | None
