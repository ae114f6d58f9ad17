"""Leads from web forms and from form builders' webhooks."""
