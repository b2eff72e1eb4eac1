"""Models, their validators and their dumps. The real pydantic must print the same."""

#: run - => normal

import copy
from datetime import date
from typing import Annotated, ClassVar, Optional

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    computed_field,
    field_serializer,
    field_validator,
    model_validator,
)


def attempt(action):
    try:
        print(repr(action()))
    except ValidationError as error:
        print(error.title, [(each["type"], each["loc"]) for each in error.errors()])
        print([each["msg"] for each in error.errors() if each["type"][:4] not in ("date", "json")])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        print(type(error).__name__)


class Address(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    city: Annotated[str, AfterValidator(lambda text: text.title())]
    code: int = Field(default=0, ge=0, alias="zip")


class Person(BaseModel):
    count: ClassVar[int] = 3
    _visits: list[int] = PrivateAttr(default_factory=list)

    name: str
    born: date | None = None
    tags: list[str] = []
    home: Address | None = None
    parent: Optional["Person"] = Field(default=None, repr=False)

    @field_validator("name")
    @classmethod
    def _named(cls, value):
        assert value, "no name"
        if value == "key":
            raise KeyError(value)
        return value

    @field_validator("tags", mode="before")
    @classmethod
    def _split(cls, value, info):
        return [info.data.get("name", "?"), *value.split(",")] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _not_own_parent(self):
        if self.parent is not None and self.parent.name == self.name:
            raise ValueError("one name twice")
        return self

    @computed_field
    @property
    def initial(self) -> str:
        return self.name[0]

    @field_serializer("tags", when_used="json")
    def _joined(self, tags):
        return ",".join(tags)


class Account(Person, validate_assignment=True, extra="allow"):
    balance: float = Field(default=0.0, ge=0)


ann = Person(name="Ann", born="2001-02-03", tags="a,b", home={"city": "oslo", "zip": "5"}, x=1)
account = Account(name="Bo", parent=ann, colour="red")
for action in (
    lambda: (ann, str(ann.home), sorted(ann.model_fields_set), ann._visits, Person.count),
    lambda: Person(),
    lambda: Person(name="", born=[], home={"city": 1, "zip": -1, "other": 0}),
    lambda: Person(name="key"),
    lambda: Person(name="A", parent={"name": "A"}),
    lambda: Person("A"),
    lambda: Person.name,
    lambda: Person.model_validate({"name": 1}),
    lambda: Person.model_validate(ann) is ann,
    lambda: Person.model_validate_json('{"name": "J", "born": "2020-01-01"}'),
    lambda: Person.model_validate_json(b"{"),
    lambda: ann.model_dump(),
    lambda: ann.model_dump(mode="json", by_alias=True, exclude_none=True, exclude={"name"}),
    lambda: account.model_dump(exclude_unset=True),
    lambda: account.model_dump_json(exclude_defaults=True),
    lambda: setattr(ann.home, "city", "x"),
    lambda: setattr(ann, "other", 1),
    lambda: setattr(account, "balance", -1),
    lambda: (setattr(account, "balance", "2"), account.balance, account.colour),
    lambda: (ann.model_copy(update={"name": 1}).name, copy.deepcopy(ann) == ann, dict(ann.home)),
    lambda: len({ann.home, Address(city="Oslo", zip=5)}),
    lambda: hash(ann),
    lambda: Person(name="A").tags is Person(name="A").tags,
    lambda: [(name, field.is_required()) for name, field in Account.model_fields.items()],
    lambda: Address.model_construct(city=1),
):
    attempt(action)
