"""The pages, their files, and the routes that only pages need."""

from fastapi import FastAPI


def install(app: FastAPI, *, host: str, port: int) -> None:
    """Add the site to an app that listens on this address."""
