"""The document of a new tenant. What it sets is the default; what it comments out is an example."""

STARTER = """\
# Edit this, try it with `dealwright policy backtest FILE`, and put it in force with
# `dealwright policy set FILE`. Whatever is left out keeps its default.

company:
  name: ""
  postal_address: "" # Goes under every mail.

# What you sell, and what you offer to whom. Without it, a mail thanks the lead and offers nothing.
playbook:
  share: [] # The kinds of CRM fact that a mail may mention.
  # booking_link: https://yourfirm.example/demo
  # segments:
  #   small: {employees_below: 200}
  #   large: {}
  # products:
  #   - name: Routing
  #     solves: route planning, late deliveries
  #     pitch: Routing re-plans the day as orders change.
  # plays: # The first that fits is taken.
  #   - {name: small team, when: {segment: small}, next_action: start a trial}
  #   - {name: default, discount: 5%, next_action: book a demo}

# When a person must look, and who.
policy:
  automatic_discount: 0% # The most that leaves without a review in auto mode.
  authority: {reviewer: 10%, manager: 20%} # Nobody may go above the highest.
  minimum_confidence: 0.6
  review_model_prose: true # A mail that a model wrote waits for a person.
  contact_cap: 3 # Mails to one address...
  contact_cap_days: 7 # ...within this many days.
  daily_send_cap: 1000
  # discount_limits: {segments: {large: 10%}, products: {Routing: 5%}}
  # cleared_by: {strategic_account: manager, restricted_account: nobody}
  # restricted_accounts: [Northwind Holdings, rival.example]
  # blocked_domains: [spam.example]
  # forbidden_phrases: [guaranteed savings, free of charge]
  # allowed_link_domains: [yourfirm.example]
  # approved_passages: [99.9% uptime] # Any other figure must agree with the offer.
  reviews:
    remind_after: 4 hours
    escalate_after: 1 day
    expire_after: 7 days
    approval_lasts: 3 days
  quotes:
    discount_ceiling: 20%
    minimum_margin: 0%
    # automatic_total: 2000 # Without it, every quote is reviewed.
    # total_limit: 50000
    # maximum_price_age: 90 days
"""
