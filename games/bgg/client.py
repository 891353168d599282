"""BGG's XML API2. Each function makes one call at most, and raises NotYet where it would have to wait."""

import io
import re
import time
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import quote, urlencode

import httpx
from django.conf import settings

from bgrec.shared.errors import Refused
from bgrec.shared.files import MB
from games.bgg import pace
from games.bgg.waiting import NotYet
from games.importing import values
from games.importing.records import GameRecord, Problem
from games.importing.things import read_things

MAX_IDS = 20
MAX_REPLY = 32 * MB
TIMEOUT_SECONDS = 30  # for each step of a call, and for the whole of its body

_ERROR = re.compile(rb"<errors\b.{0,200}?<message>(.{0,500}?)</message>", re.DOTALL)


def has_token() -> bool:
    return bool(settings.BGG_TOKEN.strip())


def require_token() -> str:
    token = settings.BGG_TOKEN.strip()
    if not token:
        raise Refused("This site has no BoardGameGeek token. Its operator can set one as BGG_TOKEN.")
    if not (token.isascii() and token.isprintable()):
        raise Refused("This site's BGG_TOKEN has characters that no token has. Its operator must mend it.")
    return token


def things(bgg_ids: Sequence[int]) -> list[GameRecord | Problem]:
    """A record or a problem for each id."""
    if len(bgg_ids) > MAX_IDS:
        raise ValueError(f"BGG takes {MAX_IDS} ids at a time.")
    reply = _get("thing", id=",".join(map(str, bgg_ids)), stats="1")
    records = {r.bgg_id: r for r in read_things(io.BytesIO(reply), "BGG") if isinstance(r, GameRecord)}
    return [records.get(bgg_id) or Problem(f"BGG id {bgg_id}", "BGG gave no board game for it.") for bgg_id in bgg_ids]


def collection(username: str, *, expansions: bool) -> bytes:
    """The XML of a user's base games or expansions. In one reply, BGG would call them all base games."""
    kind = {"subtype" if expansions else "excludesubtype": "boardgameexpansion"}
    reply = _get("collection", username=username, stats="1", **kind)
    if error := _ERROR.search(reply[:1000]):
        raise Refused(f"BoardGameGeek gave no collection for “{username}”: {_said(error[1])}.")
    return reply


def _get(path: str, **query: str) -> bytes:
    token = require_token()
    # httpx would send a space as "+", which BGG takes for a plus sign.
    url = f"{settings.BGG_API_URL}{path}?{urlencode(query, safe=',', quote_via=quote)}"
    pace.take_turn()
    try:
        response, body = _download(url, token)
    except httpx.RequestError:
        raise pace.back_off("did not answer", timedelta()) from None  # The error holds the request's headers.
    status = response.status_code
    if status == HTTPStatus.TOO_MANY_REQUESTS or response.is_server_error:
        asked = response.headers.get("Retry-After", "")[:9]
        raise pace.back_off(f"is busy ({status})", timedelta(seconds=int(asked) if asked.isdecimal() else 0))
    pace.end_turn()
    if status == HTTPStatus.ACCEPTED:
        raise NotYet("BoardGameGeek is preparing the collection", 2 * pace.GAP.total_seconds())
    if status == HTTPStatus.UNAUTHORIZED:
        raise Refused("BoardGameGeek did not accept this site's token. Its operator must renew BGG_TOKEN.")
    if status != HTTPStatus.OK:
        raise Refused(f"BoardGameGeek answered {status}: {_said(body.replace(token.encode(), b'...'))}")
    if len(body) > MAX_REPLY:
        raise Refused(f"BoardGameGeek's reply is over the limit of {MAX_REPLY // MB} MB.")
    return body


def _download(url: str, token: str) -> tuple[httpx.Response, bytes]:
    """The body stops soon after MAX_REPLY. Redirects are not followed, as they would lose the token."""
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as response:
        body, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_REPLY:
                break
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("The reply trickles.")
    return response, bytes(body)


def _said(text: bytes) -> str:
    return values.line(text[:200].decode(errors="replace"))
