# What code writes to a customer, by the proposal's language.
en:
  unsubscribe: "To get no more mail from us:"
  accept: "To accept this quote:"
tr:
  unsubscribe: "Bizden e-posta almak istemiyorsanız:"
  accept: "Bu teklifi kabul etmek için:"
