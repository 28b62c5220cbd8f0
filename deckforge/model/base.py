"""What every stored type shares."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

Color = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$", to_lower=True)]


class Frozen(BaseModel):
    """Stored by programs: a key added by a later release is ignored."""

    # Deferred, so that a command pays only for the types that it uses.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Template(Frozen):
    """Edited by people: an unknown key is a typing mistake."""

    model_config = ConfigDict(extra="forbid")
