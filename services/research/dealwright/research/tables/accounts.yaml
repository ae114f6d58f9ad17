# Words in an account's tier and type.
strategic: [strategic, key, stratejik, kilit]
customer: [customer, client, müşteri*]
negated: [non, not, former, ex, past, churned, lost, potential, prospective, eski, potansiyel, aday*, değil]
