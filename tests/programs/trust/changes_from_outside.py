#: check Lender.first --timeout 0.3 => unknown
#: check Stock.first --timeout 0.3 => unknown
#: check Meter.share --timeout 0.3 => unknown
#: check Settings.share --timeout 0.3 => unknown
#: check Router.is_empty --timeout 0.3 => unknown
#: check Stack.top --timeout 0.3 => unknown
#: check age_next_year --timeout 0.3 => unknown
#: check City.initial => proved
"""States that no sequence of an object's own methods leads to, so that nothing is proved."""

from dataclasses import dataclass


class Lender:
    def __init__(self):
        self._books = [1]

    def books(self):
        return self._books

    def first(self):
        return self._books[0]


def borrow_all(lender: Lender):
    lender.books().clear()


class Stock:
    def __init__(self):
        self.goods = [1]

    def first(self):
        return self.goods[0]


def _wipe(items):
    items.clear()


def sell_out(stock: Stock):
    _wipe(stock.goods)


class Meter:
    def __init__(self):
        self.reading = 1

    def _zero(self):
        self.reading = 0

    def share(self):
        return 1 // self.reading


def calibrate(meter: Meter):
    meter._zero()


class Settings:
    def __init__(self):
        self.width = 1

    def share(self):
        return 1 // self.width


def configure(settings: Settings, **given):
    for name, value in given.items():
        setattr(settings, name, value)


class Router:
    def __init__(self):
        self.routes = []

    def route(self):
        def register(handler):
            self.routes.append(handler)

        return register

    def is_empty(self):
        assert not self.routes


class Stack(list):
    def __init__(self):
        super().__init__([1])

    def top(self):
        return self[-1]


@dataclass
class Person:
    age: int


def forget_age(person: Person):
    person.age = None


def age_next_year(person: Person):
    return person.age + 1


class City:
    def __init__(self):
        self.title = "Rome"

    def initial(self):
        return self.title[0]


def describe(city: City, rest: str):
    words = city.title.split()
    words.pop()
    title = city.title
    title += rest
    entry = {"title": city.title, "tags": []}
    entry["tags"].append(title)
    return entry
