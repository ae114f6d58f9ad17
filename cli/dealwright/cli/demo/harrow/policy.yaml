company: {name: Harrow Workwear, postal_address: "4 Example Quay, Cork"}

playbook:
  quotes:
    currency: EUR
    tax: 23%
    valid_days: 14
    discounts: # The best that fits is granted, and no more than the buyer asks for.
      - {up_to: 5%, customers_only: true}
      - {up_to: 8%, from_units: 250}

policy:
  automatic_discount: 5%
  authority: {reviewer: 8%, manager: 15%}
  quotes:
    minimum_margin: 20%
    total_limit: 10000
