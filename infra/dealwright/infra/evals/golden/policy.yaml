# The company that the golden sets are written for. Its quotes need no review of their own, so
# that a mistake is not hidden behind one.
company:
  name: Deskhaven

playbook:
  segments:
    small: {employees_below: 100}
    large: {}
  products:
    - name: Rota
      solves: shift scheduling, staff rotas, swapping shifts, vardiya planlama
      pitch: Rota builds the week's shifts and lets staff swap them from their phones.
    - name: Payslip
      solves: payroll, paying wages, salary and overtime calculations, bordro ve maaş hesaplama
      pitch: Payslip turns worked hours into wages, overtime included.
    - name: Receipts
      solves: expense claims, scanning receipts, reimbursing employees, masraf takibi
      pitch: Receipts takes an expense claim from a photo to its approval.
  plays:
    - name: group bundle
      when: {group_uses: Payslip, customer: false}
      add_products: [Payslip]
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
  share: [uses]
  booking_link: https://deskhaven.example/demo
  quotes:
    currency: EUR
    discounts:
      - {up_to: 5%}

policy:
  automatic_discount: 10%
  authority: {reviewer: 15%, manager: 25%}
  blocked_domains: [rival.example]
  quotes:
    automatic_total: 1000000
    unusual_units: 1000000
