# What code writes to a customer, by the proposal's language.
en:
  locale: en_GB
  unsubscribe: "To get no more mail from us:"
  accept: "To accept this quote:"
  quote: Quote
  buyer: Prepared for
  date: Date
  valid_until: Valid until
  shipping_time: Shipping time
  days: "{days} days"
  day: 1 day
  item: Item
  quantity: Quantity
  unit_price: Unit price
  tax: Tax
  amount: Amount
  prices: Prices are in {currency}. Line amounts are before discount and tax.
  accept_online: Accept this quote online
  page: Page {page}
tr:
  locale: tr
  unsubscribe: "Bizden e-posta almak istemiyorsanız:"
  accept: "Bu teklifi kabul etmek için:"
  quote: Teklif
  buyer: Müşteri
  date: Tarih
  valid_until: Son geçerlilik
  shipping_time: Teslimat süresi
  days: "{days} gün"
  day: 1 gün
  item: Ürün
  quantity: Miktar
  unit_price: Birim fiyat
  tax: KDV
  amount: Tutar
  prices: Fiyatlar {currency} cinsindendir. Satır tutarlarına indirim ve KDV dahil değildir.
  accept_online: Teklifi çevrim içi kabul edin
  page: Sayfa {page}
