# A message is disqualified when it has two different signs of one cause, and no sign of buying.
# One of the two must be from `says`: a `topic` alone is not enough, since casinos, recruiters and
# SEO agencies buy too. Case, accents and punctuation are ignored, and * stands for any ending.

causes:
  job_seeker:
    is: a job application
    says: [
      my cv, my resume, cv attached, resume attached, cv is attached, resume is attached, my curriculum vitae,
      my cover letter, looking for a job, looking for work, looking for an internship, seeking a position,
      seeking a role, seeking an internship, looking for a position, looking for a role, looking for a new role,
      are you hiring, any vacancies, any internship*, join your team, joining your team, work for your company,
      work at your company, consider me, available for an interview,
      özgeçmişim, özgeçmişimi, "CV'm", "CV'mi", cvm, cvmi, iş arıyorum, staj yapmak, pozisyonuna başvur*,
      pozisyonu için başvur*, ekibinize katıl*, bünyenizde çalış*, şirketinizde çalış*, firmanızda çalış*,
    ]
    topic: [
      apply, applying, job application*, position, role, openings, vacancy, internship, graduate*, my portfolio,
      years of experience, başvur*, pozisyon*, mezun*, staj*, ekte*,
    ]
  spam:
    is: spam
    says: [
      you have won, "you've won", you are a winner, claim your prize, claim your reward, claim now, click here,
      act now, guaranteed returns, guaranteed profit*, guaranteed income, double your bitcoin, double your money,
      make money fast, earn money online, get rich, next of kin, unclaimed funds, dear beneficiary, cheap viagra,
      buy viagra, hot singles, cheap followers, cheap backlinks,
      ödül kazandınız, tebrikler kazandınız, hemen tıkla*, buraya tıkla*, garantili kazanç, kazanç garanti*,
      evden para kazan*, takipçi satın al,
    ]
    topic: [
      dear friend, limited time offer, passive income, risk free, 100% free, 100% guaranteed, million dollars,
      your bank details, no prescription, free spins, casino bonus, verify your account, crypto investment,
      deneme bonusu, bedava bonus,
    ]
  vendor_pitch:
    is: a vendor's pitch
    says: [
      we can help you, i can help you, we could help you, we help companies like, companies like yours,
      businesses like yours, boost your, improve your ranking*, improve your website*, rank your, redesign your,
      get your website, your rankings, your google ranking*, your website traffic, audited your,
      are you interested in our, like to offer you, like to offer our, outsource your, qualified leads for you*,
      reply stop, reply unsubscribe,
      hizmetlerimizi tanıt*, hizmetlerimizi sun*, size sunmak ist*, satışlarınızı artır*, trafiğinizi artır*,
      sitenizi üst sıra*,
    ]
    topic: [
      seo, backlinks, guest post*, link building, first page of google, page one of google, free audit,
      free consultation, offshore, dedicated developers, lead generation, verified contacts, verified leads,
      our rates, our portfolio, noticed your website, would you be interested in,
      sitenizi incele*, "Google'da ilk sayfa*", ücretsiz analiz*, referanslarımız*,
    ]

# One of these is enough to leave the lead to a person, since no pitch answers it.
complaining: [
  want a refund, like a refund, need a refund, demand a refund, expect a refund, full refund, refund me, refund my,
  refund our, money back now, my money back, our money back, cancel my, cancel our, cancel the order, cancel order,
  to complain, formal complaint, a complaint about, legal action, my lawyer*, our lawyer*, my solicitor*, our solicitor*,
  delete my data, delete my details, delete my personal, erase my,
  paramı geri, para iadesi*, iade etmek ist*, iptal etmek ist*, şikayetçiyim, şikayet etmek ist*,
]

buying: [
  demo*, trial, pricing, a quote, quotation, your price*, price list, how much, what does it cost, what would it cost,
  your product*, your software, your platform, your solution*, your tool*, your api, does it, like to buy,
  want to buy, looking to buy, purchase, purchasing, procurement, rfp, rfq, tender, licence*, license*, seats,
  we need, we are looking for, "we're looking for", evaluating, our fleet, our order*,
  fiyat*, teklif al*, teklif ver*, teklif rica*, teklif ist*, satın almak, deneme sürüm*, ürününüz*,
  ürünleriniz*, yazılımınız*, çözümünüz*, lisans al*, ihtiyacımız*, arıyoruz, sipariş*,
]
