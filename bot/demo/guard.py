"""Keep other web sites out. Any page that is open in the same browser can send requests to this computer's ports."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.middleware.trustedhost import TrustedHostMiddleware

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Without this the browser would keep an NDA on disk after the demo has removed its own copy.
    "Cache-Control": "no-store",
}


def guard(api: FastAPI) -> None:
    api.middleware("http")(_same_origin_only)
    # Another site could point its own name at 127.0.0.1, and would then count as the same origin.
    api.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])


async def _same_origin_only(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
    ours = f"http://{request.headers['host']}"
    site, origin = request.headers.get("sec-fetch-site", "none"), request.headers.get("origin", ours)
    opens_the_page = (request.method, request.url.path) == ("GET", "/")
    follows_a_link = opens_the_page and request.headers.get("sec-fetch-dest") == "document"
    if origin == ours and (site in ("same-origin", "none") or follows_a_link):
        response = await handle(request)
    else:
        response = PlainTextResponse("The demo takes requests only from its own page.", 403)
    response.headers.update(_HEADERS)
    return response
