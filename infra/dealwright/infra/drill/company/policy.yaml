company: {name: Drill Supplies, postal_address: "1 Example Street, Leeds"}

playbook:
  segments:
    small: {employees_below: 200}
    enterprise: {}
  products:
    - name: Routing
      solves: route planning, late deliveries
      pitch: Routing re-plans the day as orders change.
  plays:
    - name: large firm
      when: {segment: enterprise}
      add_products: [Routing]
      discount: 18%
      next_action: book a demo
    - {name: default, next_action: book a demo}
  quotes: {currency: EUR, tax: 20%}

policy: # Large firms' leads, and all quotes, wait for a person.
  automatic_discount: 5%
  minimum_confidence: 0
  authority: {reviewer: 10%, manager: 25%}
  daily_send_cap: 1000000000
