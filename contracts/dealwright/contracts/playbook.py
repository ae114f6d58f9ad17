"""The tenant's playbook: what the company sells, and what it offers to whom."""

from dealwright.contracts.written import Section


class Company(Section):
    name: str = ""
    postal_address: str = ""


class Playbook(Section):
    pass
