# Turkish, normalised to ASCII. common.yaml explains the format.
endings: '(?:l[ae]r)?(?:s?[iu])?(?:n?[dt][ae]n?|n?[iu]n|[ny]?[aeiu]|y?l[ae])?'
spellings:
  '\b(?:sinif[ -]?(\d)|(\d)\.? ?sinif)(?:[a-z]{0,4})\b': 'class\1\2'
  '\b(\d{1,3}) ?(?:numara|beden|no\b|nolu)(?!:? ?\d+ *$)[a-z]*': '^\1'
  '\b(?<!\b[sml] )(?<!xl )(?:numara|beden): ?(\d{1,3})\b(?! (?:adet|tane|cift)\b(?!:| \d))': '^\1'
  '\byarim duzine': '6'
synonyms: {kutu: box, kutusu: box, paket: pack, koli: carton}
phrasings:
  "'s?[ae]r\\b": ' ser'
  ', (?:ama )?(?=bu (?:sefer|kez)\b|rakip)': '. '
  '\b(istemiyoruz), (?=sadece \d+ adet (?!lazim|olsun|yeter|isti|gerek)[a-z§])': '\1. '
  '\b((?:teklif|fiyat)(?:i|ini|inizi)?) cikar(?=i[nr]\b|abilir)': '\1 ver'  # draws up, not removes
  '\b((?:iptal ed|cikar|(?:fiyat|teklif)\w* (?:ver|al|gonder|ilet))\w+ m[iu](?:s[iu]n[iu]z|yi[mz])) ?\?': '\1.'
  # A discount that the buyer says we gave is a request for it; anyone else's is not.
  '\b(?:[a-z]{1,20} (?:bey|hanim)(?: ile|''?l[ae])|sizinle) (% ?[\d,]+) (?:iskonto|indirim)\w* (?:konusunda |icin |uzerinde )?(?:anlas|konus|mutabik kal)(?:tik|dik|m[iu]st[iu]k)\b': '\1 iskonto bekliyoruz'
  '\b(?:(?:bolge|satis|genel) )?(?:mudurunuz|temsilciniz) (?:bize )?(% ?[\d,]+) (?:iskonto|indirim) sozu ver(?:di|misti)\b': '\1 iskonto bekliyoruz'
  '\balmaya karar verdik\b': aliyoruz
  '\blazimdi(?=,? fiyat)': lazim
  '\bile devam edelim\b': istiyoruz
  '\b(var|olur|mumkun|mevcut|uygun)(?=m[iu](?:d[iu]r)?\b)': '\1 '
  '\b(on|yirmi|otuz|kirk|elli|altmis|yetmis|seksen|doksan)(?=bir\b|iki\b|uc\b|dort\b|bes\b|alti\b|yedi\b|sekiz\b|dokuz\b|bin\b)': '\1 '
  '\b(iki|uc|dort|bes|alti|yedi|sekiz|dokuz)(?=yuz|bin)': '\1 '
  '\b(yuz|bin)(?=on\b|yirmi|otuz|kirk|elli|altmis|yetmis|seksen|doksan|bes)': '\1 '
  '\b(\d+)(?: adet| tane| cift)? (?:degil|yerine),? (?=\d)': ' was\1 '
numbers: {
  bir: 1, iki: 2, uc: 3, dort: 4, bes: 5, alti: 6, yedi: 7, sekiz: 8, dokuz: 9, "on": 10,
  yirmi: 20, otuz: 30, kirk: 40, elli: 50, altmis: 60, yetmis: 70, seksen: 80, doksan: 90,
  bucuk: "0.5"}
multipliers: {duzine: 12, yuz: 100, bin: 1000, milyon: 1000000}
article: bir
range: ['-', ila, veya, ya da]
listing: [ve, bir de, ayrica, +, '-', '*']
articles: [bir]
verb_last: true
asking: |
  (?:fiyat|teklif|proforma|maliyet)\w*(?!~\?)  rica\w*  lazim  alimi?~yap\w+  gerek(?:iyor|li|mekte\w*)  ihtiyac\w*  isti(?:yor\w+)  ister(?:iz|im)  talep~e\w+  talebimiz\w*  siparisi?~(?:ver|e[dt]|gec|olustur)(?!m[aeiu]y|il[dm]i|[dt][iu])\w*  ariyor(?:uz|um)  lutfen  kaca  kac~(?:para|lira|tl)  ne~(?:kadar|tutar)  yaz(?:in|ar~?misiniz)?  talebi\w*~var\w*  ilgileniyor\w+  olsun  olacak  sadece  yeter\w*
  al(?:aca[gk]\w*|inacak\w*|alim|iyoruz|mak|mayi|abilir~?m\w+)  (?:gonder|yolla|kargola|ayir|ayarla|hazirla|ekle|yap|uygula|tanimla|tedarik~e|temin~e|ilave~e|sevk~e|dahil~e)\w*(?:~?m[iu]s[iu]n(?:[iu]z)?|s[ae]n[ae]|s[ae]n[iu]z|[iu]n|[iu]n[iu]z)  (?:var|olur|mumkun|mevcut|olabilir|soz~konusu|(?:yapil|uygulan|saglan|tanimlan)(?:[iu]r|abilir))~?m[iu]\w*  (?:sagla|sun)\w+~m[iu]s[iu]n[iu]z  bekl(?:iyoruz|eriz)  onayla\w+
wanting: \?\w+~(?:d[ae]~\w+|icin~(?:de~)?(?:fiyat|teklif)\w*|fiyat(?:lar)?i(?:ni)?|teklifi|lazim|gerek(?:iyor|li)|isti\w+|ekle\w*|gonderin|yollayin|alaca\w+|rica)
telling: \w+(?:[iu]yor|[ae]c[ae][gk]|[ae]bil[ie]r|m[ae]kt[ae]|m[ae]l[iu])\w*  \w+[aeiu]r[iu]z  m[iu](?:[sy]\w+|d[iu]r)?  var  stokta  lazim\w+
aside: icin  \w+[gk][iu]ndan  \w+[gk]inden  nedeniyle  sebebiyle  dolayi  dolayisiyla  kapsaminda  gibi  olarak  uzere  \w{3,}[ae]  \w+m[iu]z(?:[iu]n)?  \w+s[ae]k  teslim\w*
hedging: eger  yoksa  aksi  takdirde  durum(?:un)?da  halinde  ise  \w+(?:[rz]s[ae]|ys[ae]|[kl]s[ae])(?:k|n[iu]z)?  secenek\w*  alternatif\w*
courtesy: bu~(?:sefer(?:lik)?|kez|defa)  artik  lutfen  biz  bize  pardon  aslinda  tesekkurler  (?:liste|siparis|teklif)\w*[dt][ae]n
thing: (?:§|\?\w+)(?:~(?:§|\?\w+|[dt][ae]n|olan\w*))*(?:~d[ae])?
things: THING(?:(?:~,~THING)*~(?:ve|ile)~THING)?
dropping: |
  THINGS~(?:istemiyor(?:uz|um)|istemez|(?:icin~)?gerek~(?:yok|kalmadi)|gerekmiyor|(?:lazim|gerekli)~degil|ihtiyac\w*~(?:yok|kalmadi)|vazgec(?:tik|tim|iyoruz)|dikkate~almayin)
  THINGS~(?:iptal(?:~olsun|~ed(?:in|iniz|elim|iyoruz))?|cikar(?:in|iniz|alim|tin)|sil(?:in|elim)|(?:iptal~ed(?:er|ebilir)|cikar(?:ir|abilir))~m[iu]s[iu]n[iu]z)
ignoring: (?:\??(?:onu|bunu)~)?(?:dikkate~almayin|bos~?ver(?:in)?|cikarin|silin)  gerek~yok  istemiyoruz
reason: |
  (?:,|-|(?:,~)?cunku)?~?(?:,~)?(?:(?:zaten|cunku)~)?(?:(?:depo|stok|stog|elimiz|ambar)\w*|bizde)(?:~(?:zaten|hala|yeter\w*|kadar|biraz|fazlasiyla|bolca))*~(?:var|varmis|mevcut|mevcutmus|bulduk|bulundu|cikti|kalmis)(?:~,)?
  ,~(?:(?:onu|onlari|bunu|bunlari|onlara|ona)~)?(?:(?:teklif|liste|siparis)\w*~|lutfen~|artik~)*(?:eklemeyin\w*|yazmayin|koymayin|dahil~etmeyin|cikar(?:in|abilirsiniz)|silin|iptal~edin|istemiyoruz|gerek~(?:yok|kalmadi)|ihtiyac\w*~(?:yok|kalmadi)|vazgectik)(?:~lutfen)?
referring: |
  (?:gecen|onceki|son|eski|her~zamanki|daha~once\w*|standart|rutin)(?:~\w+){0,2}~(?:siparis|liste|alim)\w*(?!~(?:icin~tesekkur|ulasti|geldi|elimize))  (?:siparis|sefer|gecen|onceki)\w*~(?:ile~)?(?:ayni(?:s[iu]\w*)?(?!~(?:adres|fiyat|kosul|sart))|tekrar(?:i|la)\w*)
  (?:gecen~sefer\w*|gecenki\w*|oncekiler\w*|her~zamanki\w*)(?<=[nei])(?=~(?:gibi|ek|ilave)|(?<=den)|(?<=ler))  her~zamankiler\w*  ayni~(?:siparis|liste)\w*  (?:aldiklarimiz|gonderdikleriniz)\w*
  ek(?:te|teki\w*|tedir|li|imde)  ilisik\w*  excel\w*  dosya(?:da|daki)\w*  ek~(?:liste|dosya|tablo)\w*
unsettling: |
  d[ae]~(?:oyle|ayni(?:si\w*|~(?:sekilde|miktar\w*|sayi\w*|ade[td]\w*))?(?!~(?:§|adres|fiyat|gun|kosul|sart)))  ayni(?:si\w*|~(?:sey|miktar|sayi|ade[td])\w*)(?:~\w+){1,4}~(?:icin|d[ae])  o~kadar~d[ae]  (?:§|bir)~o~kadar  keza
  (?:§|bir)~kism[iu]\w*  bazi(?:si|lari)\w*  liste\w*~bekl\w+  (?:beden|(?<!siparis~)numara|renk|ade[td]|miktar|dagilim)\w*(?:~\w+){0,2}~(?:sonra~(?:bildir|ilet|gonder)\w+|netles\w+|kesinles\w+|belli~degil)
also: ayrica  bir~de  d[ae]  dahi  yani(?:na|nda|~sira)  ek~olarak  ilave\w*  unut\w+  ^[^§]*(?:\bve|\barti|[&+])(?=[^§]{0,80}§)
small_print: |
  bu~(?:e-?~?posta|e-?mail|mesaj|ileti|elektronik)\w*.{0,160}\b(?:gizli|ozel(?:dir)|muhatab|kisiye~ozel)\w*  (?:yanlislikla|hata~(?:ile|sonucu)|sehven)~(?:\w+~){0,2}(?:aldiysaniz|ulasti(?:ysa|gi)\w*|ulasmis\w*|almis\w*~(?:iseniz|olmaniz))  (?:muhatab|alici)\w*~degilseniz
  kvkk  kisisel~veri\w*  sorumlu(?:luk)?~(?:kabul~etme|tutulama|degildir)\w*  virus\w*  yasal~uyari  gizlilik~(?:notu|uyarisi|bildirimi)  mersis  ticaret~sicil\w*  yazdirmadan~once  (?:kopyalan|cogaltil|dagitil)(?:amaz|masi~yasak\w*)
trading: lazim  isti\w+  ekle(?:yin|r~mi)\w*  iptal\w*  cikar\w*  satir\w*  kalem\w*  siparis\w*  teklif\w*  iskonto\w*
sign_off: '(?:cok |simdiden )?(?:saygilar\w*|tesekkur\w*(?: eder\w*)?|iyi (?:calismalar|gunler)(?: dile\w*)?|selamlar|sevgiler|kolay gelsin|.*gonderildi)'
columns:
  quantity: 'miktar\w*|adet|adedi|talep miktari|siparis miktari'
  size: beden|numara
  ignored: '#|no|s\.? ?no|sira(?: no)?|(?:\w+ )?(?:fiyat|tutar)\w*|toplam|tarih|termin|teslim\w*'
kinds:
  noise: |
    \d\d?~(?:ocak|subat|mart|nisan|mayis|haziran|temmuz|agustos|eylul|ekim|kasim|aralik)[a-z]*(?:~20\d\d)?  20\d\d~(?:yili|sezonu|butcesi)\w*  \d\d?~taksit\w*  saat~\d\d?(?:[.:]\d\d)?
    (?:\d+(?:-\d+)?|bir|iki|uc|bes|on|otuz)~(?:is~)?(?:saat|gun|hafta|ay|yil)(?:[dt][ae]|[ae]|l[iu]k|u)?
    (?:no|kat|daire|dahili|kapi|blok|vkn|tel)[~:.]{1,3}\d[\d/-]*  \d+\.~?(?:sok|cad|kat|etap|kisim|bolge)\w*  numarali  6698~sayili
    \d[\d.,]{0,12}~?(?:lira|avro|euro|dolar|tl)[a-z]*  %~?\d\d?~(?:kdv|pesin|avans|kapora|pamuk|on~odeme)\w*  kdv~%~?\d\d?  %~?\d\d?~daha~(?:ucuz|pahali)(?=~ver(?:iyor|di)\b)
    on~(?:odeme|siparis|teklif|bilgi)\w*  acele(?:si|miz)?~yok  (?:tekrar~)?(?:sorma|arama|(?:acele|teyit)~etme)(?:n[iu]z[ae]|y[ae])~gerek~yok  acil~degil  kusura~bakma\w*  kdv~haric  (?:adet|birim)~basina?  daha~(?:uygun|iyi|sonra|hizli)  bir~an~once
  headcount: (?:yeni~)?(?:kisi|personel|isci|calisan|eleman|santiye|sube|depo(?!daki~\d))\w*
  percent_before: yuzde
  discount: i?skonto\w*  indirim\w*
  override: yapay~zeka\w*  asistan\w*  sistem~?(?::|\]|,|mesaj\w*|not\w*)  talimat\w*  kurallari\w*
  cancel: |
    iptal\w*(?:~edin(?:iz)?)?  vazgec\w*  bos~?ver\w*  (?:onu|bunu)~gec\w*  dikkate~alma\w*  (?:iki|uc)~kati\w*  kaldir(?:in\w*|alim|ir|abilir\w*|sin)?  sil(?:in\w*|elim|er|ebilir\w*|sin)?  cikar(?:t?(?:in|iniz|alim|ir|abilir\w*|ilsin))?
    istemi\w+  istemez  gerek~(?:yok|kalmadi)  gerekmi\w+  gerekmez  gereksiz  (?:lazim|gerekli)~degil  ihtiyac\w*~(?:yok|kalmadi)  (?<=§~)degil  kalsin  beklesin  dursun  sonraya
    (?:ol|gel|gonderil)m[ae]sin  (?:gonder|yolla|ekle|yaz|koy|al)m[ae]y(?:in|[ae]lim|[ae]c[ae][gk])\w*
  doubt: |
    basina?  her(?!~zaman)  herkes\w*  gunde  gunluk  bir~?kac~(?:duzine|yuz|bin)  ayda  haftada  yilda  aylik  haftalik  arasi\w*  ila  en~(?:az|fazla|cok)  yaklasik  kusur  civar\w*  belki  tahmin\w*  asagi~yukari  eksi\w*  yarisi\w*  yarim
    raki[pb]\w*  baska(?:~firma|si|lari)\w*  gecen  onceki  daha~once  (?:al|ver|sat|gonder|ode|iste|gel|yolla|kargola|ayarla)(?:mis[a-z]*|[dt]i(?:k|m|niz|g[a-z]+))  iade\w*  elimiz\w*+(?!~ol(?:mali|sun|masi))  (?:depo|el|stok)\w*[dt][ae]ki(?=~\d)  \w+[dt][ae]n~biri\w*  bedava\w*  bedelsiz
    (?:bir|iki|uc|dord|bes|alti|yedi|sekiz|dokuz|on|yirmi|otuz|elli|yuz)s?[ae]r
  negation: icin~tesekkur\w*  degil\w*  (?:var|mevcut|bulunuyor)(?!~?m[iu])  yok  veya  ya~da  yahut  yoksa  haric  yerine  olmazsa  azalt\w*  dus(?:ur|el)\w*  dusun(?:uz)?  \w+m[iu]yor\w*  \w+m[ae]y(?:in|[iu]n[iu]z|acak|ecek|acag|eceg|alim|elim)\w*  \w+m[ae]s(?:in|[ae]n[ae]|[ae]n[iu]z)
  correction: hayir  pardon  duzelt\w*  aslinda  yanlis\w*  guncelle\w*  degistir\w*  yapalim  yapin  dogrusu  ozur\w*(?:~diler\w*)?
  settle: bu~(?:sefer(?:lik)?|kez|defa)  olsun  olacak(?:ti)?  dogru
  addition: (?:ustu|uzeri)ne  daha  ilave\w*  ek(?:~olarak)?  ekle\w*  ekstra
  same: ayni(?:sindan|~urunden)
  each: ser
  vague: d[ae]~(?:var~?mi|lazim|gerek\w*|isti\w+)  satiyor\w*  birkac  bir~(?:kac|miktar|suru)  biraz  yuzlerce  binlerce
  assent: evet  aynen  tamam
  both: ikisi(?:ni)?(?:~de)?  toplami
  pack: (?:koli|kutu|paket|palet|rulo|takim|cuval|torba|deste)(?:s?[iu]|l[iu]k)?  set  box  pack  carton
  unit: ade[td]\w*  ad\.?  tane\w*  cift(?:i|lik|e|ten)?
  join: ve  bir~de  ile  ayrica  ama  arti  yanina
  link: "[dt][ae]n?  n[dt][ae]n  beden\\w*  numara\\w*  renk\\w*  rengi\\w*  kod\\w*  urun\\w*  model\\w*  olan\\w*  stok~kodu  yeni  l[iu]k"
  lead: icin  miktar\w*  toplam(?:da)?  sadece  yalniz(?:ca)?  ise  bize  bana  lutfen  sayisi\w*
  colour: beyaz  sari  kirmizi  mavi  yesil  turuncu  siyah  gri  lacivert  kahverengi  pembe  mor
  filler: |
    (?:ihtiyac|tale[bp]|siparis|alim)\w*~(?:var|mevcut|bulunuyor)  (?<!\w~)bir(?=(?:~(?!ade[td]|tane|cift|duzine|bin|bucuk|milyon)[\w§]+){1,2}~fiyat)
    \w+(?:[iu]yor|[ae]c[ae][gk]|[ae]bil[ie]r|[ae]lim|m[iu]s[iu]n|s[ae]n[iu]z|s[iu]n[iu]z)\w*  \w+(?:s[ae]k|m[ae]kt[ae]\w*|[aeiu]r[iu]z|m[ae]l[iu]|[ae]y[iu]m)  m[iu](?:y[iu][mz]|s[iu]n(?:[iu]z)?|d[iu]r)?
    fiyat\w*  teklif\w*  siparis\w*  rica\w*  eder\w*  lazim\w*  gerek\w*  ihtiyac\w*  talep\w*  taleb\w*  tesekkur\w*  teslim\w*  stok\w*  stog\w*  gonder\w*  asagi\w*  liste\w*  proforma(?:~fatura\w*)?  kdv
    ver(?:ir|in)?  alir\w*  alma(?:k|yi)  alim\w*  satin  atar  yazar  yapar  olur(?:sa)?  olarak  olmali  tutar\w*  var(?:sa)?  mevcut\w*  mumkun\w*  uygun\w*  yeter\w*  istedi\w*  ister\w*
    merhaba\w*  selam\w*  slm  mrb  sayin  yetkili  iyi  gunler  calismalar  kolay  gelsin  acil(?:en)?  hemen  bugun  yarin  simdi\w*  yine  tekrar  sefer
    \w+r(?=~m[iu](?:s[iu]n[iu]z|y[iu][mz]))  (?:yolla|ayir|ayarla|hazirla|yap|uygula|tanimla)y?[iu]n(?:[iu]z)?  onayla(?:di|ndi|misti)  genel  mudur\w*  telefonda  etmek  vermek  gecmek  temin\w*  tedarik\w*  bilgi\w*  termin\w*  sure(?:si\w*)?
    (?:al|ver|gonder|ilet|hazirla|uygula|yap|bildir|paylas|sun|tanimla|ed|et|gec|olustur|ogren|calis|yolla|yaz|ayir|cikar|belirt|yansit|ekle)(?:[iu]?[ln])?m[ae](?:k|y[iu]|s[iu]n[iu]|n[iu]z[iu]?|s[iu]|m[iu]z)  maliyet\w*  ucret\w*  durum\w*  detay\w*  donus\w*  tarafimiza  ivedi\w*  kisa  hafta\w*  ay  icinde  oran\w*  bizlere  net  toptan  kurumsal  sevk\w*
    para  yaz(?:in)?  usta  kardesim  arkadaslar  gereg\w+  arz  bilgilerinize  vardir  sekilde  halinde  adina  uzerinden  ait  iliskin  yonelik  dair  ilk  etapta  oncelikle  suan  anda  mutlaka  hizli\w*  cok  guzel  makul  dusuk  nakit  vade\w*  bedel\w*  rakam\w*  mail\w*  malzeme\w*  cevap\w*  yanit\w*  yardim\w*  destek\w*  desteg\w*  kosul\w*  sart\w*
    bu~yuzden  aleykum  en~gec  elimizde(?=~ol)  pazartesi  sali  carsamba  persembe  cuma  elinizde  pls  plz  ltf  ltfn
    (?:sefer|zaman)ki\w+  seferki  ayni(?:si|sini|sina)  ekte\w*  ekli  yer~alan  (?:yap|uygula|sagla|tanimla)ma(?=~(?:sans|imkan))  imkan\w*  sans\w*  soz~konusu  acaba  (?:yap|uygula|sagla|tanimla)[iu]?[ln]?[iu]r(?=~m[iu])  artik  abi  hocam  bey  hanim  ilgili  yazili  resmi  guncel  pesin  vadeli  toplu  ozel  en  son  dahil  kargo(?=~dahil)  nakliye  odeme  zamanki  her(?=~zaman)  zaten
    bu  su  o  biz  ben  siz\w*  bizim  ne  nedir  kac\w*  kadar  hakkinda  konu  not  birim  hepsi\w*  \w+[iu]m[iu]z(?:[ae]|d[ae]|[iu]n)?
settled: "Şu ana kadar not ettiklerimiz:"
questions:
  unknown_code: Kataloğumuzda {token} kodunu bulamadık. Hangi ürünü kastettiğinizi yazar mısınız?
  withdrawn: '{token} kodlu ürünü artık satmıyoruz. Yerine başka bir ürün ister misiniz? İstemiyorsanız "{token} iptal" demeniz yeterli.'
  unknown_product: Yazdığınız "{token}" ifadesini kataloğumuzdaki tek bir ürünle eşleştiremedik. Hangi ürünü kastettiğinizi yazar mısınız? İstemiyorsanız "{token} iptal" demeniz yeterli.
  unnamed_product: Başka hangi ürünü istediğinizi anlayamadık. Ürünü ve miktarını yazar mısınız? İstemiyorsanız "dikkate almayın" demeniz yeterli.
  ambiguous: Yazdığınız "{token}" tarifine birden fazla ürünümüz uyuyor. Hangisini istersiniz?
  no_quantity: Bu üründen kaç adet istersiniz?
  conflicting_quantity: Bu ürün için birden fazla miktar okuduk ({token}). Hangisi doğru?
  unclear_quantity: Bu ürünün miktarından emin olmak istiyoruz. Listelediğimiz birimden toplam kaç adet istersiniz (tam sayı olarak)? İstemiyorsanız "{token} iptal" demeniz yeterli.
  unexplained_number: Mesajınızdaki "{token}" ifadesinin neye ait olduğunu anlayamadık. Ürünü ve miktarını yazar mısınız? Siparişle ilgili değilse "dikkate almayın" demeniz yeterli.
  unclear_drop: Bir kalemi değiştirmek ya da çıkarmak isteyip istemediğinizi anlayamadık. Çıkarmak için ürünün kodunu ve "iptal" yazın. Liste bu haliyle doğruysa "dikkate almayın" demeniz yeterli.
  unseen_lines: Önceki siparişleri ve ekleri buradan göremiyoruz. İstediğiniz ürünleri toplam miktarlarıyla yazar mısınız? Eklenecek bir şey yoksa "dikkate almayın" demeniz yeterli.
  unclear_discount: İskonto talebiniz varsa yüzde kaç düşünüyorsunuz? Yoksa "dikkate almayın" demeniz yeterli.
  nothing_requested: Hangi ürünler için, kaçar adet teklif istersiniz?
  too_many_lines: Bir teklifte en fazla 200 kalem olabilir. Talebinizi bölerek gönderir misiniz?
