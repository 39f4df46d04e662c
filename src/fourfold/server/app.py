"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI
from starlette.middleware.gzip import GZipMiddleware

from fourfold import __version__
from fourfold.server import site
from fourfold.server.analysis import opening, records
from fourfold.server.analysis import routes as analysis
from fourfold.server.archive import routes as archive
from fourfold.server.lobby import routes as lobby
from fourfold.server.moderation import routes as moderation
from fourfold.server.notices import routes as notices
from fourfold.server.pairing import routes as pairing
from fourfold.server.profiles import routes as profiles
from fourfold.server.rooms import routes as rooms
from fourfold.server.service import Service
from fourfold.server.tournaments import routes as tournaments
from fourfold.server.web import health
from fourfold.server.web.errors import handle_errors
from fourfold.server.web.express import SocketShortcut
from fourfold.server.web.guard import Guard
from fourfold.server.web.language import ChooseLanguage
from fourfold.server.web.meter import Meter


def create_app(service: Service) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await service.start()
        try:
            yield
        finally:
            await service.stop()

    app = FastAPI(
        title="Fourfold",
        summary="Four in a row and its variants. A bot can do whatever a browser can.",
        version=__version__,
        servers=[{"url": "."}],  # relative, so it holds under any path behind a proxy
        responses=rooms.REFUSALS,
        dependencies=[Depends(Meter(service.settings.scale))],
        lifespan=lifespan,
        docs_url=None,  # both pages would load scripts from another site
        redoc_url=None,
        redirect_slashes=False,  # the redirect would lose a proxy's path
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.parts = {type(part): part for part in vars(service).values()}
    handle_errors(app)
    for feature in (
        rooms,
        lobby,
        archive,
        profiles,
        pairing,
        notices,
        moderation,
        tournaments,
        analysis,
        records,
        opening,
        health,
    ):
        app.include_router(feature.router)
    site.install(app, host=service.settings.host, port=service.settings.port)
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=4)
    app.add_middleware(SocketShortcut)
    app.add_middleware(Guard)
    app.add_middleware(ChooseLanguage)
    return app
