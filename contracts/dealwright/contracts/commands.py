"""A command asks the service that owns something to act, and gets an answer."""

from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from dealwright.contracts.access import Role
from dealwright.contracts.values import Value

Answer = TypeVar("Answer", bound=BaseModel)


class Command(Value, Generic[Answer]):
    """Declared as `class SetMode(Command[Tenant])`, with these two constants."""

    NAME: ClassVar[str]
    """Such as `mode.set.v1`."""
    ROLE: ClassVar[Role]
    """The lowest role that may send it. The receiving service checks the token itself."""

    @classmethod
    def answer_type(cls) -> type[Answer]:
        for parent in cls.__mro__:
            if arguments := getattr(parent, "__pydantic_generic_metadata__", {}).get("args"):
                answer: type[Answer] = arguments[0]
                return answer
        raise TypeError(f"{cls.__name__} must name its answer, as in Command[Run].")
