"""The HTTP routes of tournaments."""

from fastapi import APIRouter

router = APIRouter()
