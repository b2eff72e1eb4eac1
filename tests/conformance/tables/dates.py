"""datetime."""

from conformance.table import Section, between, row, samples

SETUP = """
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

class Folding(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=1 + moment.fold)
    def dst(self, moment):
        return timedelta(0)

def day(n):
    return date(2023, 12, 31) + timedelta(n)
"""
YEAR, MONTH, DAY = between(1999, 2004), between(0, 13), between(27, 32)
DAYS, HOURS = between(-800, 800), between(-25, 25)
VALUES = samples(
    "date(2024, 2, 29)",
    "date.max",
    "datetime(2024, 2, 29)",
    "datetime.min",
    "datetime(2024, 2, 28, 23, tzinfo=UTC)",
    "datetime(2024, 2, 29, tzinfo=Folding())",
    "time(1, 2)",
    "time(1, tzinfo=UTC)",
    "timedelta(-1, 5)",
    "2",
)
DATES = samples(
    "'2020-01-31'", "'20200131'", "'2020-W53-7'", "'2021W53'", "'2020-02-30'", "'2020-1-1'", "''"
)
TIMES = samples(
    "'12'", "'12:30:45.5'", "'123045,1234567Z'", "'12:30-01:30'", "'24:00'", "'12:3'", "'12+24:00'"
)
FLOAT = "the fraction of a float is open"
LONG = "a text of any length is read exactly in its usual forms, and is open in the others"

ROWS = [
    row(
        "date, toordinal, weekday, isoweekday",
        "x = date(y, m, d)\nx.toordinal(), x.weekday(), x.isoweekday()",
        y=YEAR,
        m=MONTH,
        d=DAY,
    ),
    row(
        "year, month, day, +",
        "x = date(y, 3, 1) + timedelta(n)\nx.year, x.month, x.day",
        y=YEAR,
        n=DAYS,
    ),
    row(
        "fromordinal, isoformat", "date.fromordinal(n).isoformat()", n=between(-100_000, 3_800_000)
    ),
    row(
        "isocalendar, fromisocalendar",
        "tuple(date.fromisocalendar(y, w, d).isocalendar())",
        y=YEAR,
        w=between(51, 54),
        d=between(0, 8),
    ),
    row("replace", "str(date(2024, 2, 29).replace(y, m))", y=YEAR, m=MONTH),
    row(
        "-, <, ==",
        "a, b = date(y, m, 28), day(n)\n(a - b).days, a < b, a == b",
        y=YEAR,
        m=MONTH,
        n=DAYS,
    ),
    row("==", "a == b, a != b", a=VALUES, b=VALUES),
    row("<", "a < b", a=VALUES, b=VALUES),
    row("-", "str(a - b)", a=VALUES, b=VALUES),
    row("hash()", "{day(n): 1, day(3): 2}[day(m)]", n=between(1, 3), m=between(1, 3)),
    row(
        "repr(), ctime",
        "repr(x), x.ctime()",
        x=samples("date.min", "datetime(2021, 1, 3, 4, 5, 0, 7, UTC, fold=1)"),
    ),
    row(
        "timedelta",
        "x = timedelta(d, s, hours=h)\nx.days, x.seconds, x.microseconds",
        d="int",
        s="int",
        h=HOURS,
    ),
    row(
        "timedelta, total_seconds",
        "timedelta(seconds=x, microseconds=0.5).total_seconds()",
        x=samples("1.5", "-2.5e-6", "10**20", "float('nan')"),
        partial=FLOAT,
    ),
    row(
        "*, /, //, %",
        "x = timedelta(minutes=n)\n[y.microseconds for y in (x * k, x / k, x // k, x % timedelta(0, 0, 7))]",
        n=DAYS,
        k=samples("7", "-16", "0", "0.3"),
        partial=FLOAT,
    ),
    row("str()", "str(timedelta(hours=h))", h=HOURS, wrong_types=False),
    row(
        "datetime, combine, time",
        "x = datetime.combine(day(n), time(h)) + timedelta(minutes=90)\nx.day, x.hour, x.minute, x.time() < time(12)",
        n=DAYS,
        h=HOURS,
    ),
    row(
        "timezone, astimezone",
        "datetime(2024, 3, 1, tzinfo=UTC).astimezone(timezone(timedelta(hours=h))).isoformat()",
        h=HOURS,
        wrong_types=False,
    ),
    row(
        "fromtimestamp, timestamp",
        "datetime.fromtimestamp(x).timestamp()",
        x=samples("0", "1.5", "-62135596800", "10**12", "10**17", "10**19"),
        partial=FLOAT,
    ),
    row("date.fromisoformat", "str(date.fromisoformat(d))", d=DATES),
    row(
        "datetime.fromisoformat, time.fromisoformat",
        "repr(time.fromisoformat(t)), repr(datetime.fromisoformat(d + 'T' + t))",
        d=DATES,
        t=TIMES,
        partial=LONG,
    ),
]

SECTIONS = [Section("datetime", ROWS, setup=SETUP)]
