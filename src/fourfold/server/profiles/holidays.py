"""Days in which a profile's daily clocks stand still."""

import math
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from fourfold.language import t, tn
from fourfold.server import limits
from fourfold.server.identity import rows
from fourfold.server.identity.profile import Profile
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError


def days_left(profile: Profile, now: Now) -> int:
    """Of this calendar year's, beyond the holiday that is under way."""
    taken = profile.holiday_taken if profile.holiday_year == _year(now) else 0
    return limits.HOLIDAY_DAYS - taken


def set_holiday(db: Connection, profile_id: int, days: int, now: Now) -> Profile:
    """Ends any holiday, giving back its whole unused days, and begins one of so many."""
    db.execute(select(rows.profiles.c.id).where(rows.profiles.c.id == profile_id).with_for_update())
    profile = rows.profile_with_id(db, profile_id)
    if profile is None:
        raise RefusedError("signed-out", t("Sign in first."))
    unused = math.floor(max(0, profile.holiday_until - now.service) / limits.DAY)
    left = min(limits.HOLIDAY_DAYS, days_left(profile, now) + unused)
    if days > left:
        raise RefusedError(
            "not-allowed",
            tn(
                "You have {count} day of holiday left this year.",
                "You have {count} days of holiday left this year.",
                left,
            ),
        )
    rows.change_profile(
        db,
        profile_id,
        holiday_until=now.service + days * limits.DAY if days else 0,
        holiday_year=_year(now),
        holiday_taken=limits.HOLIDAY_DAYS - left + days,
    )
    changed = rows.profile_with_id(db, profile_id)
    assert changed
    return changed


def _year(now: Now) -> int:
    return datetime.fromtimestamp(now.wall, UTC).year
