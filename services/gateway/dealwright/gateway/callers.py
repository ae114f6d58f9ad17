"""An endpoint names the role that it needs in the type of its caller."""

from typing import Annotated

from dealwright.runtime.http import Caller, caller

Anyone = Annotated[Caller, caller("gateway", None)]
Submitter = Annotated[Caller, caller("gateway", "submitter")]
Viewer = Annotated[Caller, caller("gateway", "viewer")]
Reviewer = Annotated[Caller, caller("gateway", "reviewer")]
Manager = Annotated[Caller, caller("gateway", "manager")]
Admin = Annotated[Caller, caller("gateway", "admin")]
