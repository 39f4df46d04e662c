"""QR codes for links. The link comes in the body, since it may hold a seat's secret."""

from itertools import groupby

import segno
from fastapi import APIRouter

from fourfold import FourfoldError
from fourfold.server.site.messages import QrCode, QrRequest

router = APIRouter(tags=["site"])

MAX_QR_BYTES = 400


@router.post("/api/qr")
def qr_code(asked: QrRequest) -> QrCode:
    text = asked.text.encode(errors="replace")
    if len(text) > MAX_QR_BYTES:
        raise FourfoldError(f"a QR code here holds at most {MAX_QR_BYTES} bytes")
    rows = segno.make_qr(text).matrix
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return QrCode(size=len(rows), path="".join(strokes))
