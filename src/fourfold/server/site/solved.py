"""The page of what is proven about each game."""

from fastapi import APIRouter, Request, Response

from fourfold.server.site.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/solved")
def solved(request: Request) -> Response:
    return page(request, "solved.html")
