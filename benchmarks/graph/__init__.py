"""What the CRM knows about a lead: our capped hops from its account, beside an open walk."""
