#: check month_end => proved
#: check years_apart => proved
#: check due_next_year => bug ValueError
#: check through_text => proved
#: check is_overdue => bug TypeError
#: check anniversary => bug ValueError
#: check same_moment => proved
"""Fields that come out of a sum are as exact as those that went in."""

from datetime import UTC, date, datetime, timedelta, timezone


def month_end(day: date) -> date:
    """
    pre: day.year < 9999
    post: _.month == day.month and _ >= day
    """
    later = day.replace(day=28) + timedelta(days=4)
    return later - timedelta(days=later.day)


def years_apart(start: date, days: int) -> None:
    if 2000 <= start.year <= 2100 and 0 <= days <= 300:
        assert 0 <= (start + timedelta(days)).year - start.year <= 1


def due_next_year(issued: date) -> date:
    if not 2000 <= issued.year <= 2100:
        return issued
    due = issued + timedelta(days=45)
    return due.replace(year=due.year + 1)


def through_text(day: date) -> None:
    assert date.fromisoformat(day.isoformat()) == day


def is_overdue(stamp: str) -> bool:
    try:
        return datetime.fromisoformat(stamp) < datetime(2030, 1, 1)
    except ValueError:
        return False


def same_moment(day: date, hours: int) -> None:
    if 2000 <= day.year <= 2100 and -12 <= hours <= 12:
        moment = datetime(day.year, day.month, day.day, tzinfo=UTC)
        assert moment.astimezone(timezone(timedelta(hours=hours))) == moment


def anniversary(text: str) -> object:
    try:
        day = datetime.strptime(text, "%d/%m/%Y")
    except ValueError:
        return None
    return day.replace(year=2031)
