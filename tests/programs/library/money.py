#: check with_tax => proved
#: check unbounded => bug InvalidOperation
#: check withdraw => proved
#: check thirds => bug AssertionError
#: check thirds_rounded_down => proved
#: check absorbed => bug AssertionError
#: check between_cents => bug AssertionError
#: check parsed => bug InvalidOperation
#: check share => proved
#: check lowest_terms => bug ZeroDivisionError
"""A Decimal may have any digits, and only 28 of them survive an operation."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, InvalidOperation
from fractions import Fraction

CENT = Decimal("0.01")


def with_tax(price: Decimal) -> None:
    if price.is_finite() and 0 <= price <= 1000:
        assert 0 <= (price * Decimal("1.19")).quantize(CENT, ROUND_HALF_UP) <= 1190


def unbounded(price: Decimal) -> Decimal:
    return price.quantize(CENT) if price.is_finite() else CENT


def withdraw(balance: Decimal, amount: Decimal) -> None:
    if balance.is_finite() and amount.is_finite() and 0 < amount <= balance:
        assert balance - amount >= 0


def thirds(cents: int) -> None:
    if 0 <= cents < 10**6:
        assert (cents * CENT / 3).quantize(CENT) * 3 == cents * CENT


def thirds_rounded_down(cents: int) -> None:
    if 0 <= cents < 10**6:
        assert 0 <= cents * CENT - (cents * CENT / 3).quantize(CENT, ROUND_DOWN) * 3 <= 2 * CENT


def absorbed(units: int) -> None:
    assert Decimal(units) + CENT > units


def between_cents(amount: Decimal) -> None:
    if amount.is_finite() and amount > 0:
        assert amount >= CENT


def parsed(text: str) -> bool:
    try:
        amount = Decimal(text)
    except InvalidOperation:
        return False
    return amount > 0


def share(total: int) -> None:
    assert Fraction(total, 3) + Fraction(total, 6) == Fraction(total, 2)


def lowest_terms(count: int) -> int:
    return 12 // (Fraction(count, 12).denominator - 4)
