en:
  locale: en_GB
  unsubscribe:
    title: Unsubscribe
    text: Confirm, and we will send no more of these mails to your address.
    button: Unsubscribe
  unsubscribed:
    title: You are unsubscribed
    text: We will send no more of these mails to your address. You can close this page.
  open:
    title: Quote {number}
    text: This quote is valid until {day}.
    button: Accept this quote
  open_ended:
    title: Quote {number}
    text: Please look it over before you accept.
    button: Accept this quote
  accepted:
    title: Thank you
    text: Quote {number} was accepted on {day}.
  expired:
    title: Quote {number} has expired
    text: It was valid until {day}. Reply to our mail to ask for a new one.
  withdrawn:
    title: This quote is no longer open
    text: Reply to our mail to ask for a new one.
  broken_link:
    title: This link is not complete
    text: Copy the whole link from the mail, or reply to the mail.
  form_received:
    title: Thank you
    text: We have your message, and will answer by mail.
  form_refused:
    title: Please check the form
    text: "Go back and correct it. {cause}"
  form_not_taken:
    title: Your message was not sent
    text: Please go back and try again later.
tr:
  locale: tr
  unsubscribe:
    title: Abonelikten çık
    text: Onaylarsanız adresinize bu e-postaları artık göndermeyiz.
    button: Abonelikten çık
  unsubscribed:
    title: Abonelikten çıktınız
    text: Adresinize bu e-postaları artık göndermeyeceğiz. Bu sayfayı kapatabilirsiniz.
  open:
    title: Teklif {number}
    text: Bu teklif {day} tarihine kadar geçerlidir.
    button: Teklifi kabul et
  open_ended:
    title: Teklif {number}
    text: Kabul etmeden önce lütfen inceleyin.
    button: Teklifi kabul et
  accepted:
    title: Teşekkür ederiz
    text: "{number} numaralı teklif {day} tarihinde kabul edildi."
  expired:
    title: "{number} numaralı teklifin süresi doldu"
    text: "{day} tarihine kadar geçerliydi. Yeni bir teklif için e-postamızı yanıtlayın."
  withdrawn:
    title: Bu teklif artık geçerli değil
    text: Yeni bir teklif için e-postamızı yanıtlayın.
  broken_link:
    title: Bu bağlantı eksik
    text: Bağlantının tamamını e-postadan kopyalayın ya da e-postayı yanıtlayın.
  form_received:
    title: Teşekkür ederiz
    text: Mesajınızı aldık, e-posta ile yanıt vereceğiz.
  form_refused:
    title: Lütfen formu kontrol edin
    text: "Geri dönüp düzeltin. {cause}"
  form_not_taken:
    title: Mesajınız gönderilemedi
    text: Lütfen geri dönüp daha sonra yeniden deneyin.
