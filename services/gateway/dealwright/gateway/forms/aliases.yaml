# What a form's field means, by its name or label. Case, accents, spaces and punctuation are
# ignored, and so are a leading "your" and a trailing "optional" or "required".
names:
  email:
    [email, mail, email address, work email, work email address, business email, company email,
     contact email, _replyto, e-posta, e-posta adresi, e-posta adresiniz, e-postanız, iş e-postası]
  name:
    [name, full name, contact name, what is your name, what's your name, ad soyad, adı soyadı,
     adınız soyadınız, ad ve soyad, isim, isim soyisim, isminiz]
  first_name: [first name, fname, given name, forename, what's your first name, ad, adı, adınız]
  last_name:
    [last name, lname, surname, family name, what's your last name, soyad, soyadı, soyadınız]
  company:
    [company, company name, organisation, organization, organisation name, organization name,
     business, business name, firma, firma adı, firmanız, şirket, şirket adı, şirketiniz, kurum]
  title: [title, job title, role, position, ünvan, ünvanınız, görev, göreviniz, pozisyon]
  message:
    [message, description, comments, comment, enquiry, inquiry, question, details, notes,
     how can we help, how can we help you, what do you need, mesaj, mesajınız, açıklama, talebiniz]
  phone: [phone, phone number, telephone, tel, work phone, telefon, telefon numarası, telefonunuz]
  mobile: [mobile, mobile phone, cep telefonu]
  employees:
    [employees, number of employees, numemployees, company size, headcount, çalışan sayısı]
  country: [country, country/region, ülke]
  industry: [industry, sector, sektör]
  website: [website, url, company website, web sitesi]
  # Instructions to Salesforce or to a captcha, not answers.
  ignore:
    [oid, retURL, debug, debugEmail, captcha_settings, submit, _charset_, g-recaptcha-response,
     h-captcha-response, cf-turnstile-response]

# By the kind of question in Typeform or Tally, where no name says the same.
types:
  email: email
  INPUT_EMAIL: email
  phone_number: phone
  INPUT_PHONE_NUMBER: phone
  long_text: message
  TEXTAREA: message
