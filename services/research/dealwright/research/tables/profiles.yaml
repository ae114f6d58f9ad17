# Case, accents and punctuation are ignored, and * stands for any ending. The first row that fits wins.

# What forms and exports call each field, without spaces.
fields:
  employees: [employees, numberofemployees, numemployees, noofemployees, employeecount, headcount,
              companysize, size, calisansayisi, personelsayisi, sirketbuyuklugu]
  industry: [industry, sector, vertical, sektor]
  country: [country, countrycode, countryregion, billingcountry, ulke]
  region: [region, location, bolge]
  seniority: [seniority, jobtitle, role, position, unvan, gorev]
  tech_stack: [techstack, technologies, technology, tools, systems, currenttools, teknolojiler]

# Titles that would otherwise read as higher than they are.
read_as: {product owner: manager, process owner: manager, chief of staff: director}

seniorities:
  junior: [assistant to, executive assistant, personal assistant, intern, student, stajyer, öğrenci, asistan*]
  vp: [vp, v p, svp, evp, avp, vice president, genel müdür yardımcısı, başkan yardımcısı]
  executive: [ceo, cfo, coo, cto, cio, cmo, cro, ciso, cpo, chief, president, founder, cofounder, owner,
              managing partner, managing director, general manager, chair*, genel müdür*, kurucu*, sahibi, başkan*]
  director: [director, head, dean, direktör*]
  manager: [manager, mgr, lead, supervisor, müdür*, yönetici*, şef*, lider*]
  individual: [engineer, analyst, specialist, coordinator, developer, planner, dispatcher, buyer, assistant,
               associate, consultant, administrator, officer, representative, executive, accountant,
               uzman*, mühendis*, analist*, sorumlu*]

industries:
  logistics: [logistic*, transport*, freight, shipping, haulage, haulier, trucking, courier*, delivery, warehousing,
              supply chain, 3pl, lojistik*, nakliy*, taşımacılık, kargo*]
  healthcare: [health*, hospital, hospitals, medical, clinic*, pharma*, biotech*, life sciences, sağlık, hastane*, ilaç]
  finance: [financ*, bank, banking, insurance, fintech, investment*, accounting, finans*, banka*, sigorta*]
  energy: [energy, oil, gas, utilities, utility, mining, solar, enerji]
  construction: [construction, engineering, building materials, inşaat]
  real-estate: [real estate, property, emlak, gayrimenkul]
  hospitality: [hospitality, hotel*, restaurant*, travel, tourism, recreation, otel*, turizm]
  food: [food*, beverage*, bakery, brewery, dairy, gıda]
  agriculture: [agricultur*, farm, farms, farming, tarım]
  manufacturing: [manufactur*, industrial, machinery, automotive, electronics, chemical*, textile*, apparel, aerospace,
                  üretim, imalat, sanayi, tekstil, otomotiv]
  retail: [retail*, ecommerce, e-commerce, consumer goods, grocer*, supermarket*, perakende, e-ticaret]
  wholesale: [wholesale*, distribution, distributor, toptan*, dağıtım]
  telecom: [telecom*, communications, telekom*]
  technology: [software, saas, technology, tech, internet, it services, yazılım, bilişim, teknoloji]
  media: [media, entertainment, publishing, advertising, marketing, medya, reklam*]
  education: [education*, university, school*, college, eğitim, üniversite*, okul*]
  government: [government*, public sector, municipal*, kamu, belediye*]
  nonprofit: [nonprofit, non profit, not for profit, charity, vakıf, vakfı, dernek]
  services: [consulting, consultancy, legal, law, staffing, recruit*, professional services, danışmanlık, hukuk]

# In a message, only the words just before one of these name the lead's industry.
firms: [company, firm, business, group, provider, operator, startup, agency, manufacturer, retailer, distributor,
        wholesaler, haulier, sirketi, sirketiyiz, firmasi, firmasiyiz, sektorunde]

regions:
  north-america: US CA BM GL PR
  latin-america: MX GT BZ SV HN NI CR PA CU DO HT JM TT BS BB CO VE GY SR EC PE BO BR PY UY AR CL
  europe: >-
    GB IE FR DE NL BE LU CH AT LI IT ES PT AD MC SM MT GR CY DK SE NO FI IS EE LV LT PL CZ SK HU SI HR BA RS ME MK
    AL XK BG RO MD UA BY RU TR GE AM AZ GI JE GG IM FO
  middle-east: AE SA QA KW BH OM YE IL PS JO LB SY IQ IR
  africa: >-
    EG LY TN DZ MA SD SS ET ER DJ SO KE UG TZ RW BI CD CG GA GQ CM CF TD NE NG BJ TG GH CI LR SL GN GW GM SN MR ML
    BF CV AO ZM ZW MW MZ MG MU SC NA BW ZA LS SZ
  asia-pacific: >-
    CN HK MO TW JP KR KP MN IN PK BD LK NP BT MV AF KZ UZ TM KG TJ SG MY ID TH VN PH KH LA MM BN TL AU NZ PG FJ

# Besides the countries' codes and their English and Turkish names.
places:
  north-america: [north america, usa, united states of america, abd, amerika]
  latin-america: [latin america, south america, latam]
  europe: [europe, eu, uk, great britain, england, scotland, wales, northern ireland, turkey, czech republic,
           the netherlands, holland, deutschland, dach, nordics, benelux, avrupa, ingiltere]
  middle-east: [middle east, uae, gcc, orta doğu]
  africa: [africa, afrika, ivory coast]
  asia-pacific: [asia pacific, apac, asia, oceania, anz, hong kong, korea, republic of korea, asya]

# Countries' domain endings that firms anywhere use.
borrowed: [ai, io, co, me, tv, ly, fm, gg, so, to, sh, cc, la, am, im, is, ml]

technologies:
  Salesforce: [salesforce, sfdc]
  HubSpot: [hubspot]
  Pipedrive: [pipedrive]
  Zoho: [zoho]
  Dynamics 365: [dynamics 365, microsoft dynamics, ms dynamics, business central, navision]
  SAP: [sap, s/4hana, s4hana]
  NetSuite: [netsuite]
  Oracle: [oracle]
  Odoo: [odoo]
  Netsis: [netsis]
  Logo: [logo tiger, logo erp]
  QuickBooks: [quickbooks]
  Xero: [xero]
  Shopify: [shopify]
  Magento: [magento]
  WooCommerce: [woocommerce]
  Zendesk: [zendesk]
  ServiceNow: [servicenow]
  Jira: [jira]
  Microsoft Teams: [microsoft teams, ms teams]
  Microsoft 365: [microsoft 365, office 365]
  Google Workspace: [google workspace, g suite, google sheets]
  Excel: [in excel, on excel, from excel, use excel, using excel, microsoft excel, ms excel, excel sheet*, excel spreadsheet*]
  Power BI: [power bi, powerbi]
  Tableau: [tableau]
  Looker: [looker]
  Snowflake: [snowflake]
  Databricks: [databricks]
  BigQuery: [bigquery]
  PostgreSQL: [postgres, postgresql]
  AWS: [aws, amazon web services]
  Azure: [azure]
  Google Cloud: [google cloud, gcp]
  Kubernetes: [kubernetes, k8s]
  Okta: [okta]
