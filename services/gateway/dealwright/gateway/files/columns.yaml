# What each kind of file calls its columns. To support another export, add its headers here.
#
# Headers match whatever their case, accents, spacing and punctuation. A field's own name always
# matches, and so does any of `prefixes` before an alias ("Deal - Title", "Company owner").
# Where several columns fit one field, a prefixed one wins, and then the earlier alias.
#
# A file can be of a kind when it has every term of one `when` entry, and of no `unless` entry;
# a term is a field or, with a capital, a header. Of the kinds that it can be, it is the one that
# it is `named` after, or else the one that knows most of its columns, or else the first.
# `salesforce_ids` is how that object's ids begin; other objects can have the very same headers.

shared:
  id: &id
    id: [Record ID, ID, Pipedrive System ID, hs_object_id, External ID]
    deleted: [IsDeleted]
  account: &account
    account.id:
      [Associated Company IDs (Primary), Primary Associated Company ID, Account ID, Company ID,
       Associated Company IDs, Associated Company ID, Organization ID, Org ID, Customer ID,
       Kundennummer, Müşteri No, Cari Kodu]
    account.name:
      [Associated Company (Primary), Account Name, Company Name, Associated Company, Organization,
       Organization Name, Organisation, Organisation Name, Company / Account, Company, Account,
       Customer Name, Customer, Client, Firma, Firma Adı, Şirket, Müşteri, Unternehmen, Firmenname,
       Kunde, Kundenname, Şirket Adı, Müşteri Adı]
    account.domain: [Company Domain Name, Company Domain, Company Website, Organization Website, Domain]
  owner: &owner
    owner.id: [Owner ID, hubspot_owner_id]
    owner.email: [Owner Email]
    owner.name: [Owner, Owner Name, Account Owner, Account Manager, Sales Rep, Sales Agent,
                 Assigned To, Sales, Sorumlu, Satış Temsilcisi, Verantwortlicher, Kundenbetreuer,
                 Betreuer]
  contact: &contact
    contact.id: [Contact ID, Associated Contact IDs, Contact person ID, Person ID]
    contact.email: [Contact Email, Person - Email - Work, Person - Email, Supplied Email,
                    Web Email, Email, E-posta, E-Mail-Adresse]
    contact.name: [Contact Name, Contact person, Associated Contact, Primary Contact, Contact,
                   Person, Ansprechpartner, Kontakt, İlgili Kişi, Yetkili]
  person: &person
    name: [Full Name, Name, Contact Name, Person - Name, Contact person, Contact, Ad Soyad,
           Adı Soyadı, İsim, İsim Soyisim, Yetkili, Ansprechpartner, Vollständiger Name, Kontakt]
    first_name: [First Name, Person - First name, Given Name, Forename, Ad, Adı, Vorname, Prénom]
    last_name: [Last Name, Person - Last name, Surname, Family Name, Soyad, Soyadı, Nachname,
                Familienname, Soyisim]
    email: &email
      [Email, Email Address, Email - Work, Work Email, Business Email, Primary Email, Person - Email,
       Person - Email - Work, Contact Email, Email - Other, Person - Email - Other, Email - Home,
       Person - Email - Home, Additional email addresses, Secondary Email, Mail, E-posta,
       E-posta Adresi, E-Mail-Adresse, Mailadresse]
    title: [Job Title, Person - Job title, Title, Position, Role, Unvan, Görev, Pozisyon, Funktion,
            Berufsbezeichnung]
    phone:
      [Phone, Phone Number, Phone - Work, Person - Phone - Work, Business Phone, Telephone, Mobile,
       Mobile Phone, Mobile Phone Number, Phone - Mobile, Person - Phone - Mobile, Phone - Other,
       Phone - Home, Telefon, Telefon Numarası, Cep Telefonu, Telefonnummer, Tel, Mobil, Handy]
  consent: &consent
    opted_out:
      [HasOptedOutOfEmail, Email Opt Out, Unsubscribed from all email, hs_email_optout, Opt Out,
       Opted Out, Opted out of email, Unsubscribed, Unsubscribe, Do Not Contact, Do Not Email, DNC,
       IsEmailBounced, "Opted out of email: One to One", Abgemeldet, Werbesperre,
       Nicht kontaktieren, Abonelikten Çıktı]
    marketing_status: [Marketing status, Person - Marketing status, Subscription Status, Email Status]
  firm: &firm
    industry: [Industry, Sector, Sektör, Branche]
    employees:
      [Number of Employees, Employees, No. of Employees, Employee Count, Headcount, Company Size,
       numemployees, Çalışan Sayısı, Mitarbeiter, Mitarbeiterzahl, Anzahl Mitarbeiter, Mitarbeiteranzahl]
    country: &country [Country, Country/Region, Billing Country, Country of Address,
                       Address - Country of Address,
                       Country Code, Office Location, Ülke, Land]
    technologies: [Technologies, Web Technologies, Tech Stack, Teknolojiler, Technologien]
  currency: &currency
    currency: [Currency, Currency Code, CurrencyIsoCode, Currency of Value, deal_currency_code,
               Para Birimi, Döviz, Währung]
  sku: &sku
    [SKU, Product Code, Product Number, Item Code, Item Number, Item No, Part Number, Part No,
     Article Number, Stock Code, hs_sku, Code, Ürün Kodu, Stok Kodu, Kod, Artikelnummer,
     Artikel-Nr, Art-Nr, Produktnummer]
  product_name: &product_name [Product Name, Name, Product, Item Name, Item, Ürün Adı, Ürün,
                               Bezeichnung, Artikelbezeichnung, Produktname, Produkt, Artikel]
  product: &product
    product.sku: *sku
    product.id: [Product ID, Product2Id]
    product.name: *product_name
  price: &price
    unit_price: [Unit Price, List Price, Price, Unit prices, Sales Price, Net Price, Selling Price,
                 Price per unit, Price each, Birim Fiyat, Birim Fiyatı, Liste Fiyatı, Fiyat, Preis,
                 Einzelpreis, Stückpreis, Listenpreis, Nettopreis, Verkaufspreis]
    min_quantity: [Min Quantity, Minimum Quantity, Min Qty, From Quantity, From Qty, Quantity From,
                   Quantity Break, Qty Break, Min Adet, Mindestmenge, Ab Menge]
    valid_from: [Valid From, Geçerlilik Başlangıcı, Gültig ab]
    valid_until: [Valid Until, Valid To, Geçerlilik Sonu, Gültig bis]
  stock: &stock
    [Stock, In Stock, Quantity Available, Available Quantity, Quantity On Hand, Qty On Hand, On Hand,
     Stock Quantity, Stock Qty, Stock Level, Inventory, Qty In Stock, Quantity In Stock,
     Units In Stock, Stock On Hand, Qty Available, Available Qty, Available Stock, Current Stock,
     Stok, Stok Miktarı, Bestand, Lagerbestand]
  location: &location
    location: [Location, Location ID, Warehouse, Depot, Depo, Lager, Lagerort]
  tax: &tax [Tax Rate, VAT Rate, VAT, Tax, KDV, KDV Oranı, MwSt, MwSt-Satz, USt, Steuersatz]
  tax_code: &tax_code
    tax_code: [Tax Code, Tax Class, Tax Category, VAT Code, Vergi Kodu, Steuerschlüssel]
  credit: &credit
    limit: [Credit Limit, Kredi Limiti, Kreditlimit]
    balance: [Balance, Open Balance, Outstanding, Credit Used, Bakiye, Saldo, Offene Posten]
    on_hold: [On Hold, Credit Hold, Bloke, Kreditsperre]

kinds:
  opt_outs:
    named: [do not contact, do not contact list, do not email, dnc, dnc list, opt outs, unsubscribes,
            unsubscribed, opt out, unsubscribe, suppress, suppressions, suppression list,
            blocklist, blacklist]
    needs: [email]
    when: [[email, Unsubscribed At], [email, Opt Out Date], [email, Reason]]
    unless: [[Company], [Account ID], [Subject], [Record ID]]
    fields: {<<: *consent, email: *email}

  leads:
    salesforce_ids: "00Q"
    named: [lead, leads]
    prefixes: [Lead]
    needs: [email]
    when: [[converted], [Lead ID], [Lead - Title], [Company / Account, email], [email, Message],
           [email, Mesaj], [email, Nachricht], [email, Company, Lead Source], [email, Company, Lead Status]]
    unless: [[Lifecycle Stage], [Record ID], [Account ID], [Contact ID]]
    fields:
      <<: [*id, *person, *consent, *firm]
      # Pipedrive's "Lead - Title" names the lead, and is no job title.
      lead_title: [Lead - Title]
      company: [Company, Company Name, Company / Account, Account Name, Associated Company (Primary),
                Associated Company, Organization, Organization Name, Person - Organization,
                Organisation, Account, Firma, Firma Adı, Şirket, Unternehmen, Firmenname, Şirket Adı]
      domains: [Website, Website URL, Company Domain Name, Company Website, Organization Website,
                Domain, Web Sitesi, Webseite, Homepage]
      message: [Message, Enquiry, Inquiry, Description, Comments, Comment, Notes, Note, Mesaj,
                Açıklama, Mesajınız, Talep, Not, Notlar, Yorum, Nachricht, Ihre Nachricht, Anfrage,
                Anliegen, Mitteilung, Beschreibung, Kommentar, Bemerkung, Bemerkungen, Notiz, Notizen]
      lead_source: [Lead Source, Source, Original Source, Original Traffic Source, Kaynak, Quelle]
      status: [Lead Status, hs_lead_status, Status, Durum]
      lifecycle: [Lifecycle Stage]
      converted: [IsConverted, Converted]
      last_contacted: [Last Contacted, Son İletişim, Letzter Kontakt]

  accounts:
    salesforce_ids: "001"
    named: [account, accounts, companies, organizations, organisations]
    prefixes: [Account, Company, Organization, Organisation, Customer]
    needs: [id, name, domains]
    when: [[name, domains], [name, industry], [name, employees], [name, tier], [name, owner.name],
           [name, owner.id], [name, parent.id], [name, parent.name], [id, domains], [id, tier],
           [domains, tier], [Account Name], [Company name], [Organization - Name]]
    unless: [[First Name, Last Name], [Name, Company], [Name, Account Name], [Person - Name],
             [Deal Name], [Deal - Title], [Opportunity Name], [StageName], [Subject], [Ticket name]]
    fields:
      <<: [*id, *owner, *firm, *credit, *currency]
      name: [Name, Company, Account, Organization, Organisation, Customer, Firma, Firma Adı,
             Şirket, Unternehmen, Firmenname, Kunde, Kundenname, Şirket Adı, Müşteri, Müşteri Adı]
      domains: [Domain Name, Domain, Domains, Website, Website URL, Additional Domains, Web, URL,
                Web Sitesi, Webseite, Homepage]
      parent.id: [Parent ID, Parent Account ID, Parent Company ID, Parent Company IDs]
      parent.name: [Parent Account, Parent Account Name, Parent Company, Parent Name, Parent,
                    Subsidiary Of, Ana Şirket, Muttergesellschaft]
      parent.domain: [Parent Domain]
      tier: [Tier, Ideal Customer Profile Tier]
      type: [Type, Lifecycle Stage, Tür, Typ]
      description: [Description, About Us, Notes, Açıklama, Beschreibung, Notizen]

  users:
    salesforce_ids: "005"
    named: [user, users, owners, sales reps, sales team]
    prefixes: [User, Owner]
    needs: [id, name, email]
    when: [[Username, email], [User ID, email], [Owner ID, Owner Name, Owner Email], [email, IsActive]]
    unless: [[Account ID], [Company], [Account Name]]
    fields:
      <<: [*id, *person]
      username: [Username]
      active: [IsActive, Active]

  contacts:
    salesforce_ids: "003"
    named: [contact, contacts, people, persons]
    prefixes: [Contact, Person]
    needs: [id, name, last_name, email]
    when: [[email, name], [email, first_name], [email, last_name], [email, id], [email, account.name],
           [email, account.id], [email, opted_out], [email, marketing_status], [first_name, last_name],
           [Person - Name], [Name, Company]]
    unless: [[Deal Name], [Deal - Title], [Opportunity Name], [Case Number], [Ticket name]]
    fields:
      <<: [*id, *person, *account, *owner, *consent]
      description: [Description, Notes, Background, Açıklama, Notlar, Beschreibung, Notizen]

  deals:
    salesforce_ids: "006"
    named: [deal, deals, opportunity, opportunities, contracts, subscriptions]
    prefixes: [Deal, Opportunity]
    needs: [id, name]
    when: [[name, stage], [name, amount], [id, stage], [id, amount], [name, renews_on, products],
           [id, renews_on, products], [Deal Name], [Deal - Title], [Opportunity Name]]
    fields:
      <<: [*id, *account, *contact, *owner, *currency]
      name: [Name, Title, Deal, Opportunity, Fırsat, Fırsat Adı, Titel, Verkaufschance]
      stage: [Stage, StageName, Aşama, Phase]
      status: [Status, Durum]
      won: [IsWon, Won, Is Closed Won, hs_is_closed_won]
      closed: [IsClosed, Closed, Is Deal Closed, hs_is_closed]
      amount: [Amount, Value, Close Value, Amount in company currency, Tutar, Betrag, Wert]
      closes_on: [Close Date, Expected close date, Closed on, Kapanış Tarihi, Abschlussdatum]
      renews_on: [Renewal Date, Renewal, Renews, Contract End Date, Contract End,
                  Subscription End Date, End Date, Yenileme Tarihi, Sözleşme Bitiş Tarihi,
                  Vertragsende, Verlängerungsdatum]
      products: [Products, Product, Product Name, Associated Line item, Ürünler, Ürün, Produkte, Produkt]
      description: [Description, Notes, Açıklama, Beschreibung]

  tickets:
    salesforce_ids: "500"
    named: [case, cases, ticket, tickets]
    prefixes: [Ticket, Case]
    needs: [id, number, subject]
    when: [[Case Number], [Ticket name], [Ticket ID], [Case ID], [Subject, status], [Subject, priority]]
    fields:
      <<: [*id, *account, *contact]
      number: [Number, Numara, Nummer, Ticketnummer]
      subject: [Subject, Name, Title, Summary, Konu, Betreff]
      description: [Description, Content, Açıklama, Beschreibung]
      status: [Status, Durum]
      closed: [IsClosed, Closed]
      priority: [Priority, hs_ticket_priority, Öncelik, Priorität]
      opened_on: [Date/Time Opened, Opened Date, Opened, Created Date, Create Date, Created At,
                  Created, Oluşturma Tarihi, Erstellt am]

  notes:
    salesforce_ids: "002"
    named: [note, notes]
    prefixes: [Note]
    needs: [text]
    when: [[Note body], [Note - Content], [Body, Parent ID], [text, account.id], [text, account.name]]
    unless: [[First Name], [Name], [Subject], [Website]]
    fields:
      <<: [*id, *account, *contact]
      text: [Body, Content, hs_note_body, Note, Text, Not, Notiz]
      title: [Title, Başlık, Titel]
      parent_id: [Parent ID]
      deal_id: [Deal ID, Opportunity ID, Associated Deal IDs]
      written_on: [Activity date, Created Date, Create Date, Add time, Created At, Date, Tarih, Datum]

  stock:
    keeps_other_columns: false
    named: [stock, inventory]
    needs: [quantity]
    when: [[product.sku, quantity], [product.id, quantity], [product.name, quantity]]
    unless: [[Price], [Unit Price], [List Price], [Order ID], [Sales Order ID], [Opportunity ID]]
    fields:
      <<: [*product, *location]
      quantity: [*stock, Quantity, Qty, Available, Miktar, Adet, Menge]

  products:
    keeps_other_columns: false
    salesforce_ids: "01t"
    named: [products, catalogue, catalog]
    prefixes: [Product, Item]
    needs: [sku, name]
    when: [[sku, name], [sku, description], [sku, unit_price], [sku, cost], [sku, aliases],
           [sku, active], [name, unit_price]]
    unless: [[Pricebook2Id], [Price Book Name], [Opportunity ID], [Order ID], [Sales Order ID]]
    fields:
      # With the account and the break, lest a special price be taken for the list price.
      <<: [*id, *price, *account, *currency, *location, *tax_code]
      sku: *sku
      name: *product_name
      aliases: [Aliases, Alias, Other Names, Synonyms, Also Known As, Diğer Adlar, Synonyme]
      description: [Description, Açıklama, Beschreibung]  # The name, in a file without one.
      # These two only show that a file lists products. Their values are not stored.
      category: [Category, Family, Kategori, Kategorie, Warengruppe]
      unit: [Unit, Unit of Measure, QuantityUnitOfMeasure, UOM, Birim, Einheit, Mengeneinheit]
      cost: [Cost, Unit Cost, Standard Cost, Cost Price, Cost per unit, Cost of goods sold,
             Maliyet, Einkaufspreis, EK-Preis]
      tax_rate: *tax
      active: [IsActive, Active, Aktif, Aktiv]
      withdrawn: [Withdrawn, Discontinued, IsArchived]
      withdrawn_on: [Sell End Date, Discontinued Date, End of Sale]
      status: [Status, Durum]
      quantity: *stock

  prices:
    keeps_other_columns: false
    salesforce_ids: "01u"
    needs: [unit_price]
    when: [[product.sku, unit_price], [product.id, unit_price], [product.name, unit_price]]
    unless: [[Opportunity ID], [Order ID], [Sales Order ID]]
    fields:
      <<: [*product, *account, *price, *currency]
      price_book: [Pricebook2Id, Price Book Name]
      active: [IsActive, Active]

  credit_limits:
    keeps_other_columns: false
    needs: [limit, balance, on_hold]
    when: [[account.id, limit], [account.name, limit], [account.domain, limit]]
    unless: [[Industry], [Website], [Tier]]
    fields: {<<: [*account, *credit, *currency]}

  tax_rates:
    keeps_other_columns: false
    named: [tax rates, vat rates, taxes]
    needs: [rate]
    when: [[country, rate], [tax_code, rate]]
    fields: {<<: *tax_code, country: *country, rate: [*tax, Rate]}

  shipping_rules:
    keeps_other_columns: false
    named: [shipping, shipping rules]
    needs: [fee, allowed, days]
    when: [[country, fee], [country, allowed], [fee, free_from]]
    fields:
      <<: *currency
      country: [*country, Destination, Zielland]
      allowed: [Allowed, Ships, Ships To]
      fee: [Shipping Fee, Shipping Cost, Shipping, Fee, Delivery Charge, Kargo Ücreti, Versandkosten]
      free_from: [Free From, Free Over, Free Above, Free Shipping From, Free Shipping Over,
                  Ücretsiz Kargo Limiti, Versandkostenfrei ab]
      days: [Days, Delivery Days, Transit Days, Lead Time Days, Teslim Süresi, Lieferzeit in Tagen]
