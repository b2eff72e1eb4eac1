"""A model as an input is whatever passes its validation."""

#: check price_each => proved
#: check price_each_paid => bug ZeroDivisionError
#: check doubled => bug ValidationError
#: check limit_plus_one => bug TypeError

from pydantic import BaseModel, Field


class Plan(BaseModel, frozen=True):
    cents: int = Field(ge=0)
    sessions: int = Field(ge=1, le=52)
    free: int = Field(default=0, ge=0, le=4)


class Quota(BaseModel, frozen=True):
    limit: int = None


def price_each(plan: Plan) -> int:
    return plan.cents // plan.sessions


def price_each_paid(plan: Plan) -> int:
    return plan.cents // (plan.sessions - plan.free)


def doubled(plan: Plan) -> Plan:
    return Plan(cents=plan.cents * 2, sessions=plan.sessions * 2)


def limit_plus_one(quota: Quota) -> int:
    return quota.limit + 1
