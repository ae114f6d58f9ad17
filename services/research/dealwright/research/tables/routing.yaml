# A message is disqualified when it shows two different signs of one cause, and no sign of buying.
# Signs say what the writer wants, never only a topic: casinos, recruiters and SEO agencies buy too.
# Case, accents and punctuation are ignored, and * stands for any ending.

causes:
  job_seeker:
    is: a job application
    signs: [
      my cv, my resume, cv attached, resume attached, cv is attached, resume is attached, my curriculum vitae,
      my cover letter, my application, my portfolio, like to apply, want to apply, writing to apply,
      am applying, "I'm applying", applying for the, looking for a job, looking for work, looking for an internship,
      seeking a position, seeking a role, seeking an internship, looking for a position, looking for a role,
      looking for a new role, are you hiring, any openings, any vacancies, job opening*, open position*, open role*,
      job application, join your team, joining your team, work for you, work for your company, work at your company,
      recent graduate, recently graduated, consider me, available for an interview, any internship*,
      özgeçmişim*, "CV'm", "CV'mi", cvm, cvmi, iş başvuru*, staj başvuru*, iş arıyorum, staj yapmak, açık pozisyon*,
      pozisyonuna başvur*, pozisyonu için başvur*, başvurmak istiyorum, ekibinize katıl*, bünyenizde çalış*,
      şirketinizde çalış*, firmanızda çalış*, yeni mezun*,
    ]
  spam:
    is: spam
    signs: [
      you have won, "you've won", you are a winner, claim your prize, claim your reward, claim now, click here,
      act now, limited time offer, guaranteed returns, guaranteed profit*, guaranteed income, double your bitcoin,
      double your money, make money fast, earn money online, get rich, passive income, risk free, 100% free,
      100% guaranteed, next of kin, unclaimed funds, million dollars, your bank details, dear friend,
      dear beneficiary, cheap viagra, buy viagra, no prescription, free spins, casino bonus, hot singles,
      buy followers, cheap followers, buy backlinks, cheap backlinks, verify your account, crypto investment,
      ödül kazandınız, tebrikler kazandınız, hemen tıkla*, buraya tıkla*, deneme bonusu, bedava bonus,
      garantili kazanç, kazanç garanti*, evden para kazan*, takipçi satın al*,
    ]
  vendor_pitch:
    is: a vendor's pitch
    signs: [
      we can help you, i can help you, we could help you, we help companies like, companies like yours,
      businesses like yours, boost your, grow your, increase your, improve your ranking*, improve your website*,
      rank your, redesign your, your rankings, your google ranking*, your website traffic, first page of google,
      page one of google, audited your, noticed your website, noticed that your website, free audit,
      free seo audit, free consultation, our seo, seo services, guest post*, link building services,
      our offshore, offshore developers, dedicated developers, outsource your, would you be interested in,
      are you interested in our, like to offer you, like to offer our, can offer you, send you our,
      our rates, our portfolio, verified contacts, verified leads, qualified leads for you*, list of decision makers,
      reply stop, reply unsubscribe,
      hizmetlerimizi tanıt*, hizmetlerimizi sun*, size sunmak ist*, satışlarınızı artır*, trafiğinizi artır*,
      sitenizi incele*, sitenizi üst sıra*, "Google'da ilk sayfa*", ücretsiz analiz*, ücretsiz seo, seo hizmet*,
      referanslarımız*, teklifimizi*,
    ]

buying: [
  demo*, trial, pricing, a quote, quotation, your price*, price list, how much, what does it cost, what would it cost,
  your product*, your software, your platform, your solution*, your tool*, your api, does it, like to buy,
  want to buy, looking to buy, purchase, purchasing, procurement, rfp, rfq, tender, licence*, license*, seats,
  we need, we are looking for, "we're looking for", evaluating, our fleet, our order*,
  fiyat*, teklif al*, teklif ver*, teklif rica*, teklif ist*, satın almak, deneme sürüm*, ürününüz*,
  ürünleriniz*, yazılımınız*, çözümünüz*, lisans al*, ihtiyacımız*, arıyoruz, sipariş*,
]
