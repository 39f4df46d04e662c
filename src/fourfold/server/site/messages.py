"""What the pages ask for beside rooms: QR codes, and a language."""

from pydantic import BaseModel, Field


class LanguageChoice(BaseModel):
    language: str


class QrRequest(BaseModel):
    text: str


class QrCode(BaseModel):
    size: int
    path: str = Field(description="An SVG path to stroke one unit wide")
