"""`Decimal`, and the operations as methods of it and of `Context`."""

from __future__ import annotations

import numbers
from collections import namedtuple

from _native import concrete, open_int, payload, unsupported
from runtime.octets import to_encodable
from runtime.sequences import to_count
from runtime.versions import NUMBERS_HAVE_FROM_NUMBER

from . import arithmetic, blurred, conversion, rare, rounding, text
from .context import Context, getcontext, given_or_current
from .number import BLURRED, EXACT, INFINITE, QUIET_NAN, SIGNALING_NAN, Number, of_int
from .rounding import quantize, to_integral_exact, to_integral_value
from .signals import ConversionSyntax, FloatOperation, signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent", module="decimal")


def _wrapped(result: Any, cls: Any = None) -> Any:
    """What an operation gives, as the program gets it."""
    if type(result) is tuple:
        return _wrapped(result[0]), _wrapped(result[1])
    if type(result) is not Number:
        return result
    made = object.__new__(cls or Decimal)
    made._number_ = result
    return made


def _operand(value: object) -> Number | None:
    if isinstance(value, Decimal):
        return value._number_
    return of_int(+payload(value)) if isinstance(value, int) else None


def _required(value: object) -> Number:
    number = _operand(value)
    if number is None:
        raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")
    return number


def _converted(context: Context, value: Any, is_lenient: bool) -> Number:
    if isinstance(value, str):
        return conversion.of_text(context, value, is_lenient)
    if isinstance(value, (tuple, list)):
        return conversion.of_tuple(value)
    if isinstance(value, float):
        signal(context, {FloatOperation: True})
        return conversion.of_float(value)
    return _required(value)


def _of_real(value: object) -> Number:
    if not isinstance(value, (int, float)):
        raise TypeError("argument must be int or float")
    return conversion.of_float(value) if isinstance(value, float) else _required(value)


def _comparands(left: Number, other: Any, is_ordering: bool) -> tuple[Number, Number] | None:
    if (right := _operand(other)) is not None:
        return left, right
    if isinstance(other, complex) and not is_ordering and other.imag == 0:
        other = other.real
    if isinstance(other, float):
        if is_ordering:
            signal(getcontext(), {FloatOperation: True})
        else:
            getcontext()._flags_[FloatOperation] = True
        return left, conversion.of_float(other)
    if not isinstance(other, numbers.Rational):
        return None
    numerator, denominator = int(other.numerator), int(other.denominator)
    if left.kind == BLURRED:
        return of_int(open_int("comparing a fraction and a Decimal with any digits")), of_int(0)
    scaled = Number(left.kind, left.is_negative, left.units * denominator, left.exponent)
    return scaled, of_int(numerator)


def _comparison(holds: Callable[[int], bool], is_ordering: bool) -> Any:
    def compare(self: Decimal, other: object, /) -> Any:
        pair = _comparands(self._number_, other, is_ordering)
        if pair is None:
            return NotImplemented
        kind = max(pair[0].kind, pair[1].kind)
        if kind < QUIET_NAN:
            return holds(arithmetic.lead(*pair))
        if is_ordering or kind == SIGNALING_NAN:
            rounding.invalid(getcontext())
        return not is_ordering and holds(1)

    return compare


def _operators(operation: Callable[..., Any]) -> tuple[Any, Any]:
    def forward(self: Decimal, other: object, /) -> Any:
        right = _operand(other)
        return (
            NotImplemented
            if right is None
            else _wrapped(operation(getcontext(), self._number_, right))
        )

    def reflected(self: Decimal, other: object, /) -> Any:
        left = _operand(other)
        return (
            NotImplemented
            if left is None
            else _wrapped(operation(getcontext(), left, self._number_))
        )

    return forward, reflected


def _mode(mode: Any) -> str | None:
    return None if mode is None else rounding.checked_mode(mode)


class Decimal:
    __module__ = "decimal"
    __everypath_immutable__ = True
    __unmodelled__ = ()
    __slots__ = ("_number_",)
    _number_: Number

    def __new__(cls, value: Any = 0, context: Context | None = None) -> Self:
        if cls is type(value) is Decimal and context is None:
            return value
        number = _operand(value) if context is None else None
        if number is None:
            context = given_or_current(context)
            number = conversion.within_limits(context, _converted(context, value, True))
        return _wrapped(number, cls)  # type: ignore[no-any-return]

    @classmethod
    def from_float(cls, value: float, /) -> Any:
        made = _wrapped(_of_real(value))
        return made if cls is Decimal else cls(made)

    if NUMBERS_HAVE_FROM_NUMBER:

        @classmethod
        def from_number(cls, value: Any, /) -> Any:
            return cls(value) if isinstance(value, Decimal) else cls.from_float(value)

    @classmethod
    def __everypath_recipes__(cls) -> list[Any]:
        from .inputs import recipes

        return recipes(lambda number: _wrapped(number, cls))

    __eq__ = _comparison(lambda lead: lead == 0, False)
    __ne__ = _comparison(lambda lead: lead != 0, False)
    __lt__ = _comparison(lambda lead: lead < 0, True)
    __le__ = _comparison(lambda lead: lead <= 0, True)
    __gt__ = _comparison(lambda lead: lead > 0, True)
    __ge__ = _comparison(lambda lead: lead >= 0, True)
    __add__, __radd__ = _operators(arithmetic.add)
    __sub__, __rsub__ = _operators(arithmetic.subtract)
    __mul__, __rmul__ = _operators(arithmetic.multiply)
    __truediv__, __rtruediv__ = _operators(arithmetic.divide)
    __floordiv__, __rfloordiv__ = _operators(arithmetic.divide_int)
    __mod__, __rmod__ = _operators(arithmetic.remainder)
    __divmod__, __rdivmod__ = _operators(arithmetic.divide_with_remainder)
    __rpow__ = _operators(rare.power)[1]

    def __pow__(self, other: object, modulus: object = None, /) -> Any:
        operands: Any = [_operand(each) for each in (other, modulus)[: 1 + (modulus is not None)]]
        if None in operands:
            return NotImplemented
        return _wrapped(rare.power(getcontext(), self._number_, *operands))

    def __neg__(self) -> Any:
        return _wrapped(arithmetic.minus(getcontext(), self._number_))

    def __pos__(self) -> Any:
        return _wrapped(arithmetic.plus(getcontext(), self._number_))

    def __abs__(self) -> Any:
        return _wrapped(arithmetic.absolute(getcontext(), self._number_))

    def __bool__(self) -> bool:
        return not self._number_.is_zero()

    def __int__(self) -> int:
        return conversion.to_int(self._number_, rounding.ROUND_DOWN)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return conversion.to_int(self._number_, rounding.ROUND_FLOOR)

    def __ceil__(self) -> int:
        return conversion.to_int(self._number_, rounding.ROUND_CEILING)

    def __round__(self, places: Any = ..., /) -> Any:
        if places is ...:
            return conversion.to_int(self._number_, rounding.ROUND_HALF_EVEN)
        if not isinstance(places, int):
            raise TypeError("optional arg must be an integer")
        like = Number(EXACT, False, 1, -concrete(to_count(places)))
        return _wrapped(rounding.quantize(getcontext(), self._number_, like))

    def __float__(self) -> float:
        return conversion.to_float(self._number_)

    def __complex__(self) -> complex:
        return complex(conversion.to_float(self._number_))

    def __hash__(self) -> int:
        if self._number_.kind == SIGNALING_NAN:
            raise TypeError("Cannot hash a signaling NaN value")
        return object.__hash__(self) if self.is_qnan() else conversion.to_hash(self._number_)

    def __str__(self) -> str:
        return text.scientific(self._number_, getcontext()._capitals_)

    def __repr__(self) -> str:
        return f"Decimal('{Decimal.__str__(self)}')"

    def __format__(self, specification: str, override: Any = None, /) -> Any:
        if override is not None:
            unsupported("formatting a Decimal by a given locale is not modelled")
        context = getcontext()
        if not to_encodable(specification):
            return Decimal.__str__(self)
        written = text.in_fixed_point(self._number_, specification, context._rounding_)
        return rare.formatted(context, self._number_, specification) if written is None else written

    def __reduce__(self) -> Any:
        return type(self), (Decimal.__str__(self),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object, /) -> Self:
        return self

    canonical = conjugate = __copy__
    real = property(__copy__)

    @property
    def imag(self) -> Decimal:
        return Decimal(0)

    def radix(self) -> Decimal:
        return Decimal(10)

    def adjusted(self) -> int:
        if self._number_.kind == BLURRED:
            return open_int("the exponent of a Decimal with any digits")
        return self._number_.adjusted() if self._number_.kind == EXACT else 0

    def as_integer_ratio(self) -> tuple[int, int]:
        return conversion.to_ratio(self._number_)

    def as_tuple(self) -> DecimalTuple:
        return DecimalTuple(*conversion.to_tuple(self._number_))

    def copy_abs(self) -> Any:
        return _wrapped(self._number_.with_sign(False))

    def copy_negate(self) -> Any:
        return _wrapped(self._number_.negated())

    def copy_sign(self, other: object, context: Any = None) -> Any:
        return _wrapped(self._number_.with_sign(_required(other).is_negative))

    def is_canonical(self) -> bool:
        return True

    def is_finite(self) -> bool:
        return self._number_.kind <= BLURRED

    def is_infinite(self) -> bool:
        return self._number_.kind == INFINITE

    def is_nan(self) -> bool:
        return self._number_.kind >= QUIET_NAN

    def is_qnan(self) -> bool:
        return self._number_.kind == QUIET_NAN

    def is_snan(self) -> bool:
        return self._number_.kind == SIGNALING_NAN

    def is_signed(self) -> bool:
        return self._number_.is_negative

    def is_zero(self) -> bool:
        return self._number_.is_zero()

    def same_quantum(self, other: object, context: Any = None) -> bool:
        left, right = self._number_, _required(other)
        if max(left.kind, right.kind) == BLURRED:
            return blurred.open_bool()
        return (
            min(left.kind, QUIET_NAN) == min(right.kind, QUIET_NAN)
            and left.exponent == right.exponent
        )

    def quantize(self, exp: object, rounding: Any = None, context: Any = None) -> Any:
        context, mode = given_or_current(context), _mode(rounding)
        return _wrapped(quantize(context, self._number_, _required(exp), mode))

    def to_integral_value(self, rounding: Any = None, context: Any = None) -> Any:
        return _wrapped(
            to_integral_value(given_or_current(context), self._number_, _mode(rounding))
        )

    to_integral = to_integral_value

    def to_integral_exact(self, rounding: Any = None, context: Any = None) -> Any:
        return _wrapped(
            to_integral_exact(given_or_current(context), self._number_, _mode(rounding))
        )

    def fma(self, other: object, third: object, context: Any = None) -> Any:
        return given_or_current(context).fma(self, other, third)  # type: ignore[attr-defined]


def _pure(name: str) -> Callable[..., Any]:
    return lambda context, *operands: rare.by_pure_module(name, context, *operands)


def _context_method(operation: Callable[..., Any], count: int) -> Any:
    def method(self: Context, /, *operands: object) -> Any:
        if len(operands) != count:
            raise TypeError(f"function takes exactly {count} arguments ({len(operands)} given)")
        return _wrapped(operation(self, *[_required(operand) for operand in operands]))

    return method


def _decimal_method(operation: Callable[..., Any], count: int) -> Any:
    def unary(self: Decimal, context: Any = None) -> Any:
        return _wrapped(operation(given_or_current(context), self._number_))

    def binary(self: Decimal, other: object, context: Any = None) -> Any:
        return _wrapped(operation(given_or_current(context), self._number_, _required(other)))

    return unary if count == 1 else binary


def _as_method_of_decimal(name: str) -> Callable[..., Any]:
    return lambda context, *operands: getattr(Decimal, name)(*[_wrapped(each) for each in operands])


class _IrregularOperations:
    """The methods of `Context` that take other than numbers."""

    def canonical(self: Any, number: object, /) -> Any:
        if not isinstance(number, Decimal):
            raise TypeError("argument must be a Decimal")
        return number

    def is_canonical(self: Any, number: object, /) -> bool:
        return _IrregularOperations.canonical(self, number) is number

    def create_decimal(self: Any, value: Any = 0, /) -> Any:
        number = _converted(self, value, False)
        if number.kind >= QUIET_NAN and number.units != rounding.fitted(self, number).units:
            number = rounding.invalid(self, ConversionSyntax)
        return _wrapped(rounding.fitted(self, number))

    def create_decimal_from_float(self: Any, value: float, /) -> Any:
        return _wrapped(rounding.fitted(self, _of_real(value)))

    def power(self: Any, a: object, b: object, modulo: object = None) -> Any:
        operands = (a, b) if modulo is None else (a, b, modulo)
        return _wrapped(rare.power(self, *[_required(operand) for operand in operands]))


def _add_operations() -> None:
    """Each table is by the number of operands."""
    rare_ones = {
        1: "exp is_normal is_subnormal ln log10 logb logical_invert next_minus next_plus "
        "number_class to_eng_string",
        2: "compare_signal compare_total compare_total_mag logical_and logical_or logical_xor "
        "max_mag min_mag next_toward remainder_near rotate shift",
    }
    without_context = {
        1: "copy_abs copy_negate is_finite is_infinite is_nan is_qnan is_signed is_snan is_zero",
        2: "copy_sign same_quantum",
    }
    of_both: dict[int, dict[str, Any]] = {
        1: {"normalize": arithmetic.normalize, "sqrt": rare.sqrt},
        2: {
            "compare": arithmetic.compare,
            "max": arithmetic.maximum,
            "min": arithmetic.minimum,
            "scaleb": arithmetic.scaleb,
        },
    }
    of_context: dict[int, dict[str, Any]] = {
        0: {"radix": lambda context: of_int(10)},
        1: {
            "abs": arithmetic.absolute,
            "copy_decimal": lambda context, number: number,
            "minus": arithmetic.minus,
            "plus": arithmetic.plus,
            "to_integral": to_integral_value,
            "to_integral_exact": to_integral_exact,
            "to_integral_value": to_integral_value,
            "to_sci_string": lambda context, number: text.scientific(number, context._capitals_),
        },
        2: {
            "add": arithmetic.add,
            "divide": arithmetic.divide,
            "divide_int": arithmetic.divide_int,
            "divmod": arithmetic.divide_with_remainder,
            "multiply": arithmetic.multiply,
            "quantize": quantize,
            "remainder": arithmetic.remainder,
            "subtract": arithmetic.subtract,
        },
        3: {"fma": _pure("fma")},
    }
    for count, operations in of_both.items():
        operations |= {name: _pure(name) for name in rare_ones[count].split()}
        of_context[count] |= operations
        of_context[count] |= {
            name: _as_method_of_decimal(name) for name in without_context[count].split()
        }
        for name, operation in operations.items():
            setattr(Decimal, name, _decimal_method(operation, count))
    for count, operations in of_context.items():
        for name, operation in operations.items():
            setattr(Context, name, _context_method(operation, count))
    for name in (
        "canonical",
        "is_canonical",
        "create_decimal",
        "create_decimal_from_float",
        "power",
    ):
        setattr(Context, name, getattr(_IrregularOperations, name))


_add_operations()
numbers.Number.register(Decimal)
