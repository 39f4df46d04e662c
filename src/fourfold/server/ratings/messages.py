"""Ratings, as the API gives them."""

from datetime import datetime

from pydantic import BaseModel, Field


class GameRating(BaseModel):
    rating: float
    deviation: float
    games: int
    provisional: bool


class RatingChange(BaseModel):
    game: str = Field(description="Its id in the archive")
    rating: float = Field(description="After that game")
    change: float
    ended: datetime


class Leader(BaseModel):
    name: str
    bot: bool
    rating: float
    games: int
