company:
  name: Fleetlight
  postal_address: Fleetlight Ltd, 1 Example Street, Leeds LS1 1AA

playbook:
  segments:
    small: {employees_below: 200}
    mid-market: {employees_below: 2000}
    enterprise: {}
  products:
    - name: Routing
      solves: route planning, late deliveries, dispatch, connecting a transport system
      pitch: Routing re-plans the day as orders change, and connects to the transport system you have.
    - name: Analytics
      solves: reporting, cost per delivery, dashboards
      pitch: Analytics shows cost per stop without a spreadsheet.
    - name: Tracking
      solves: live vehicle location, arrival times for customers, proof of delivery
      pitch: Tracking sends your customers a live arrival time, and keeps the proof of delivery.
  plays: # The first that fits is taken.
    - name: group bundle
      when: {group_uses: Analytics, group_renews_within_days: 90}
      add_products: [Analytics]
      discount: 18%
      next_action: book a demo
    - name: existing customer
      when: {customer: true}
      discount: 10%
      next_action: book a call
    - name: small team
      when: {segment: small}
      next_action: start a trial
    - name: default
      next_action: book a demo
  share: [] # The kinds of CRM fact that a mail may mention.
  booking_link: https://fleetlight.example/demo

policy:
  automatic_discount: 15%
  minimum_confidence: 0.6
  authority: {reviewer: 15%, manager: 25%} # More than the highest is forbidden.
  cleared_by: {strategic_account: manager, open_opportunity: reviewer, restricted_account: nobody}
