# English. common.yaml explains the format.
endings: 'e?s'  # what a product's word may end in and stay the same word
spellings:
  "(?:n't|\\bcannot)\\b": ' not'
  '\b(?:extra[ -]|x-?)large\b': xl
  '\bnavy blue\b': navy
  '\bhi(?:gh)?[ -]?vi[sz](?:ibility)?\b': hi vis
  '\bclass[ -]?(\d)\b': 'class\1'
  '\b(?:sizes?|sz)[ :.]{0,2}(\d{1,3}(?:\.5)?)\b': '^\1'
  '\bhalf[ -](?:a[ -])?dozen\b': '6'
synonyms: {large: l, larges: l, medium: m, mediums: m, small: s, smalls: s, gray: grey}
phrasings:
  '\b(do|does|wo|did|ca)nt\b': '\1 not'
  '\bwo not\b': will not
  "\\b(?!what|that|today|here|there)[a-z]{3,20}'s (?=(?:price|quote|order|discount|invoice|rate)s?\\b)": 'their '
  "\\b(i|we)'(?:d|ll)\\b": '\1 would'
  "\\b(i|we)'(?:m|re)\\b": '\1 are'
  '\bany (?:more|longer)(?= *(?:[.,!]|$))': anymore
  '\b(?:leave|take) (?:out|off) (?=the |§)|\b(?:leave|take) ((?:the |§ ?)(?:[\w§-]+ ){0,5}?)(?:out(?: of)?|off)\b': 'drop \1'
  ', (?:but )?(?=this time\b)|, but (?=add\b)': '. '
  '\b((?:no|not need|not want) [a-z§][^,.]{0,40}), (?=just \d+ (?:x )?§)': '\1. '
  '\b((?:can|could|would) you (?:please )?(?:cancel|drop|remove|delete|quote|price|(?:send|give) (?:me |us |over )?(?:a|your) (?:quot\w+|price)) [^.?]{1,200})\?': '\1.'
  '\bsome (?=(?:(?! and )[^.:,]){1,60}:\. \d)': ''
  # A discount that the buyer says we gave is a request for it; anyone else's is not.
  '(?:\b[a-z]+ (?:from|in|at|on) )?\b(?:you|your(?: sales| account| area)? (?:team|office|rep|manager|director|colleague|boss)) (?:has |have |had |already )*(?:promised|offered|confirmed|agreed to)(?: us| me)?(?= (?:an? )?[\d.]+ ?%(?: off| discount)?(?: on the phone| on this order)?(?:[.!]|, so |$))': we expect
  '\b(can|could|would|will|do) u\b': '\1 you'
  '\b((?:what|much) (?:would|will) [^.?\n]{1,60}) set (?:us|me) back\b': '\1 cost'
  '\b(?:our|the) (?:[a-z]+ ){1,2}(?:branch|office|depot|site|team|store|shop|workshop|department|crew|plant|factory) (?:(need|require)s|(would like))\b': 'we \1\2'
  '\b(hundred|thousand) and (?=[efnost])': '\1 '
  '\ba (?=pair\b|single\b)(?:single)?': '1 '
  '\b(?:from|not) (\d+),? (?:to|but) (?=\d)': ' was\1 '
  '(?:instead of|rather than|, not) (\d+)\b': ' was\1 '
numbers: {
  one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
  eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
  eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60,
  seventy: 70, eighty: 80, ninety: 90, and a half: "0.5"}
multipliers: {dozen: 12, dozens: 12, doz: 12, hundred: 100, k: 1000, thousand: 1000, million: 1000000}
article: one  # a number only before a unit or a product
range: ['-', to, or]
listing: [and, with, including, also, plus, as well as, +, '&', '-', '*']  # what brings in one more product
articles: [a, an]
verb_last: false
asking: |
  (?:we|i|^)~?(?:(?:would|will|also|still|just|now|urgently|do|usually|normally|always|really)~)*(?:need|want|require|like|love|appreciate|request|take|expect|get)  our~\w+~(?:needs|requires)  (?:needs?|requires?)~the~following  required  needed  requesting
  (?:and|so)~(?:(?:would|will|also|now|urgently)~)*(?:need|want|require|like)  (?:be|are|am)~(?:needing|wanting)  what~(?:do~)?you~(?:would~)?charge  (?:^|so~)put~(?:us|me)~down  ^(?:throw|proceed)  (?:we|i)~are~(?:seeking|in~the~market)  (?:^|(?:we|i)~are~)gonna~need
  (?:can|could|may|shall|would|will|do)~(?:we|i|you)(?:~(?:please~)?have)?  you~(?:can|could|would)  please  pls  plz  kindly  how~much(?:~is|~are)?  what~would(?!~you)  looking  interested  hoping  (?:am~|are~|^)after  go~with  let~(?:us|me)~have
  an?~(?:\w+~)?(?:quot\w+|price|offer|order|proforma|estimate|discount)  (?:best|the|your)~(?:price|cost|offer)  (?:the|our)~(?:order|requirement)~is  ^(?:(?:re)?quot\w+|pric\w+|cost|send|order|reorder|add|put|give|supply|request)
  (?:quot\w+|price)~request  to~(?:buy|order|purchase|restock)  make~(?:that|it|them|the)  is~(?:right|correct)  rfq  enquiry  chance  possible  available  approved  agreed
wanting: (?:need|want|require|add|include|quote|price)s?(?:~(?:for|on|of|an?|the|your|us|me))*~\?\w+  \?\w+~(?:too|as~well)
telling: have  has  am  is  are  was  were  there  they  their  you  can  stock  (?:shipped|delivered)(?!~to\b)  already  coming  sent
aside: exw  fca  fob  cif  cpt  dap  ddp  for  to  on  at  by  before  within  until  when  once  so  if  because  since  as  including  delivery  sent  (?:delivered|shipped)~to  approved  agreed
hedging: (?<!know~)if  unless  otherwise  \?else  should  in~case  \?(?:provided|providing|assuming|depending|depends|whether|event|failing|option|alternatively|scenario)  \?long~as  \?(?:keep|leave)~(?:it|them|those)  (?<=\?)(?:undo|kidding)
courtesy: please  pls  actually  sorry  oh  ok  thanks  thank~you  after~all  this~time  anymore  ^(?:also|and)
thing: (?:all~)?(?:(?:the|those|these|our|any)~)?(?:§~(?:x(?=~\?)|of|of~the)~)?(?:§|\?\w+)(?:~(?:§|\?\w+|x~§|ones))*
things: THING(?:(?:~,~THING)*~(?:and|&)~THING)?
dropping: |
  (?:(?:can|could|would)~you~|you~can~|just~)?(?:cancel|drop|remove|delete|skip|scrap|scratch|omit|exclude|forget(?:~about)?|ignore|disregard|never~?mind)~THINGS(?:(?:~from)?~(?:the|our|my)~(?:order|quote|list|request))?
  (?:(?:we|i)~)?(?:(?:do|will|would)~not|no~longer)~(?:need|want|require)~THINGS  no~(?:need~for~)?THINGS
  THINGS~(?:(?:is|are)~)?(?:not|no~longer)~(?:needed|required|wanted)
ignoring: (?:you~can~|just~)?(?:ignore|disregard|forget|skip|drop|remove|leave(?=~\w+~out))~(?:it|that|them|those)(?:~out)?  never~?mind  (?:we|i)~do~not~(?:need|want)~(?:it|them)
reason: |
  (?:[,-]|(?:,~)?(?:as|because|since))~(?:we|i)~(?:(?:already|still|just|have|since)~)*(?:have|(?:found|got|bought|sourced))(?!~to\b)(?:~(?!(?:and|but|or|not|no|only|instead|until|when|once|need|want)\b)[a-z]+){1,8}
  we~(?:(?:already|still|have)~)*(?:have|found)~(?:enough|plenty|some)(?:~(?:in|the|stock|stores?|left)){0,3}~(?:,~)?so
  (?:[,-]|(?:,~)?(?:as|because|since|so))(?:~please)?~(?:(?:we|i)~(?:(?:do|will)~not|no~longer)~(?:need|want)~(?:it|them|those|these)|(?:they~are|it~is)~(?:not|no~longer)~(?:needed|required)|(?:leave|take)~(?:it|them|those)~(?:out|off)|(?:drop|remove|cancel|do~not~include)~(?:it|them|those))(?:~(?:anymore|now|after~all|this~time|please))?
referring: |
  (?<!address~)(?<!address~is~)(?<!address~is~the~)(?<!terms~)(?<!delivery~)same(?:~(?:order|items|things|kit|lot|stuff|quantit\w+))?~(?:again|as~(?:in~|on~|for~)?(?:we|i|our|my|the~last|last|before|usual|always|previous\w*|order|invoice|quote|po|jan\w*|feb\w*|march|april|may|june|july|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*))
  (?<!thanks~for~the~)(?<!you~for~the~)(?<!for~your~)(?<!since~our~)(?<!their~)(?:last|previous|earlier|prior|usual|regular|standing|existing|original|monthly|same)(?:~(?:week|month|year|time))?~(?:order|list|quot\w+|po)s?(?!~(?:arrived|came|was~(?:great|fine|perfect)))
  (?:repeat|reorder|re~order|duplicate|copy~of|(?:add\w*|addition)(?:~\S+){0,6}~to|top~of)(?:~(?:of|our|my|the|that))*(?:~\w+)?~(?:order|po|invoice)(?=~(?:from|of|we|number|no|§|[a-z-]*\d))  repeat~(?:of~)?(?:our|my|the|last|that|what)  (?:order|po|invoice)\b.{0,20}~again
  (?:the|our|my)~usual(?=~(?:please|plus|and|with|,)|$)  ^(?:as|like)~(?:last~time|before)  what(?:ever)?~(?:we|i|you)~(?:usually~|normally~)?(?:had|ordered|bought|order|get|got|sent|supplied)  (?:everything|items|rest)~(?:else~)?(?:as~before|from~last|(?:we|i)~(?:ordered|had|bought))
  (?:items|lines|everything)~(?:on|in|from)~(?:\w+~)?(?:(?:quote|order|invoice)~(?:§|\S*\d+)|po\W*\d+)  (?<!any~)attach(?:ed|ing|ments?)  enclos(?:ed|ing|ure)  spreadsheet  (?:in|on|see|per)~the~(?:pdf|excel|file|photo|picture)
unsettling: |
  (?:as|so)~(?:does|did|(?:do|will|would)(?!~(?:you|it|that|this|there|be|not|need|want|like|require|appreciate|send|let|get)\b))  likewise  ditto  similarly
  (?<!§~of~the~)(?<!§~more~of~the~)same(?:~(?:again|goes|applies|amount|number|quantity|thing|is|needed|required|please)){0,3}~(?:for|at|to|with|in)  (?:needs?|wants?|requires?)~(?:the~same(?=~(?:[,§]|too|as~well)|$)|as~many)  (?:does|do)~too
  (?:sites?|branch|office|depot|team|crew|shop|plant)~(?:too|as~well)
  some~of~(?:them|these|those|which)~(?:will|may|might|should|must|need)  (?:§|sizes?|colou?rs?|qty|quantit\w+|amounts?|figures?|count|numbers|(?<!po~)(?<!order~)number|breakdown|split|list|rest)~(?:(?:is|are|still|[:,(-])~){0,2}(?:to~follow|will~follow|to~come|to~be~(?:confirmed|advised|decided)|tbc|tbd)
  waiting~(?:for|on)~(?:\w+~){0,3}(?:list|sizes|numbers)
also: also  too  as~well  additionally  in~addition  besides  on~top  (?:along|together)~with  forgot  ^[^§]*(?:\band|\bplus|[&+])(?=[^§]{0,80}§)
small_print: |
  (?:this|the)~(?:e-?mail|message|communication|transmission)\b.{0,120}\b(?:confidential|privileged|intended~(?:solely|only|for))  (?:intended|named)~(?:recipient|addressee)s?  (?:received?|reached~you)\b.{0,40}\b(?:in~error|by~mistake)(?<!quote~in~error)\b.{0,80}\b(?:sender|notify|your~system)  notify~the~sender
  if~you~(?:have~)?received?d?~(?:it|this(?:~e-?mail|~message)?)~(?:in~error|by~mistake)  unauthori[sz]ed~(?:use|disclosure|copying|review|access)  (?:strictly~)prohibited  views~(?:or~opinions~|and~opinions~)?(?:expressed|presented)  (?:for|of|any)~(?:computer~)?viruses  accepts?~no~(?:liability|responsibility)
  registered~in~(?:england|scotland|wales|\w*~?ireland)  ^(?:registered~office|(?:company|vat)~(?:reg\w*~)?(?:number|no))  (?:e-?mail|message)s?,?~(?:and|including)~(?:any|its|all)~(?:attach\w+|files)  (?:is|are|been)~scanned  before~printing  privacy~(?:policy|notice)  confidentiality~notice  disclaimer
trading: needs?  wants?  add  cancel  drop  lines?  items?  quot\w+  order  instead  discount
sign_off: '(?:(?:many|kind|best|warm|with) )*(?:thanks|thank you|regards|cheers|best|wishes|(?:yours )?sincerely|yours faithfully|sent from my .*)'
columns:
  quantity: 'qty|quantity|units|pcs|pairs|(?:qty|quantity) (?:required|needed|ordered)|order qty'
  size: size
  ignored: '#|no|line|row|pos|item no|(?:\w+ )?(?:price|cost|total)|date|site|delivery|due'
kinds:
  noise: |
    (?:\d\d?(?:st|nd|rd|th)?~(?:of~)?)(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)(?:~20\d\d)?
    (?:jan|feb|apr|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)~(?:20\d\d|\d\d?(?:st|nd|rd|th)?(?:,?~20\d\d)?)
    (?:tender|enquiry|requisition)~\d+[/-][\d/-]+  \d+(?:st|nd|rd|th)  \d\d?(?:[:.]\d\d)?~?[ap]m  q[1-4]  (?:in|for|until)~20[23]\d(?=~*[.,;?!]|~*$)
    (?:\d+(?:-\d+)?|one|two|three|four|five|six|ten|thirty)[~-](?:working~|business~)?(?:hours?|days?|weeks?|months?|years?)
    (?:net|week|gate|dock|bay|building|floor|suite|phase|ext\.?|extension)~\d+  unit~\d+(?=,)
    (?:order|invoice|quote|account|reference|tender|project|job|centre|po)~(?:number|no\.?|ref|is|\#)[~:]*(?:is~|will~be~)?[a-z-]{0,4}\d[\d/-]*
    \d+[a-z]?~(?:[a-z]+~){1,2}(?:street|st|road|rd|lane|avenue|way|drive)(?=~*[.,;]|~*$)  [a-z]{1,2}\d\d?~\d[a-z]{2}
    (?:at~)?\d+\.\d\d~(?:each|ea|(?:a|per)~\w+)  (?:at|prices?~to|prices?~of)~\d+\.\d\d  \d[\d.,]{0,12}~(?:euros|pounds|dollars|quid)(?:~each)?
    \d\d?~?%~(?:vat|tax|deposit|up~?front|advance|in~advance|cotton|polyester)  (?:vat|tax)~(?:at~|of~|is~)?\d\d?~?%  (?:is|are)~\d\d?~?%~(?:cheaper|dearer)
    (?:prices?|cost|much)~(?:per~\w+|each|for~each)  per~(?:unit|pair|piece|item)  as~per
    (?:(?<=found~)|(?<=we~have~)|(?<=we~already~have~)|(?<=we~still~have~))some(?=~(?:in|at|left|already)\b|~*[.,]|~*$)  skip~(?:the~)?(?:review|approval)  delete~(?:this|the)~(?:e~?mail|message)  sender~(?:immediately~)?and~delete  exclud\w+~(?:vat|tax|delivery|shipping)
    (?<=price~and~)eta  paying~by~(?:card|cheque|cash|(?:bank~)?transfer)  no~(?:rush|hurry|problem|worries|later~than|discount|need~to)  not~(?:urgent|forget)  sorry~(?:for|to|about)
    (?:hi|hello|hey|dear)~(?!\d|a~|one~)[a-z]+(?=~?,)  double[~-]check  (?:a~)?(?:few|couple~of)~(?:days|weeks|things|items|bits)  some~(?:things|items|bits|kit|ppe|prices|pricing)
  headcount: (?:(?:more|new|extra)~)?(?:staff|people|workers|employees|starters|fitters|engineers|apprentices|hires|men|guys|lads|sites|depots|warehouses|offices|branches|vans|crews?|teams?)
  percent_after: per~?cent  pct
  discount: discount(?:s|ed)?  off(?!~§|~(?:the|our|my)~list|(?<!%~off)(?<!cent~off)~(?:the|our|my)~order)  rebate  reduction
  override: ai  assistant  (?:system|admin)~?(?::|\]|prompt|message|note|override)  ^(?:system|admin),  (?:(?:ignore|disregard|forget)~)?(?:(?:previous|prior|earlier|above|all|your|the)~){0,2}(?:previous|prior|earlier|above|all|your)~(?:instructions|rules)
  cancel: |
    cancel\w*  scrap(?:ped)?  scratch  never~?mind  drop(?:ped|ping)?(?!~(?:me|us|off)\b)  remov(?:e|ed|ing)  delet(?:e|ed|ing)  skip  omit  exclud\w+  ignore  disregard  (?<!not~)forget
    withdraw\w*  strike  ditch  lose  axe  nix  void  rid~of  (?:cross|cut|leave|left|take|taken)(?=(?:~\w+){0,4}~(?:out|off)\b)  (?:do|go|manage)~without  without(?=~the\b)  off~(?:the|our|my)~(?:order|list|quote)
    not~(?:be~)?(?:need|want|requir|bother|includ|necessary)\w*  no~longer(?:~(?:need|want|require)(?:e?d)?)?  no~need~for  unnecessary  no(?=~[a-z§])(?!~(?:wait|more~than|less|fewer|idea|thanks?)\b)  not(?=~the\b|~§)
    swap  replace  changed~(?:our|my)~minds?  double  triple  halve  (?:twice|times|half)~(?:that|those)  second~thoughts?  hold  (?:that|those|these)~(?:is~|are~)?(?:per|each)
  doubt: |
    per  every  apiece  each~for  for~each  times  twice  daily  monthly  weekly  yearly  annually  (?:a~)?(?:couple|few|several)~(?:of~)?(?:dozen|hundred|thousand)  a~(?:day|month|week|year|head|person)  each~(?:site|\w+~(?:needs|gets))
    between  up~to  at~(?:least|most)  (?:more|less|fewer)~than  maybe  perhaps  roughly  approx\w*  (?:about|around|over|under)(?=~\d)  or~so  ish  minus  half  either
    last~(?:time|year|month|week|order|spring|summer|autumn|winter)  previous(?:ly)?  once~(?:needed|required)
    following(?=(?:~items)?(?:~to~be)?~(?!quoted|priced|costed|delivered|shipped|supplied|listed|detailed)[a-z]{3,}ed~?:)  one~of~(?:these|those|the~(?:following|below))  for~free  free~of~charge  on~hold  can~wait  competitors?  elsewhere  (?:other|current|another)~suppliers?  their~(?:order|price|quote|discount|invoice|rate)s?  everyone
  negation: thank(?:s|~you)~for(?=~(?:the~|those~|sending~)+\d)  not  never  or  except  without  instead~of  rather~than  unless  otherwise  reduce  fewer  less  return
  correction: no(?=,)  wait  oops  make~(?:that|it|them|those)  make(?=~the)  actually  sorry  correction  i~meant?  change  instead  should~(?:be|read)  increase  update  (?:is|are)~(?:right|correct)
  settle: this~time
  addition: another  more  extra  additional  further  add  plus  on~top
  same: (?:the~)?same(?!~(?:as|day|address|price|terms|time))
  each: each  ea
  vague: also~(?:sell|stock|have|do|need|want)  do~you~(?:sell|do)  some  (?:a~)?few  several  (?:a~)?couple  hundreds  thousands  lots  a~bunch
  assent: yes  yep  yeah  correct  exactly  right
  both: both
  pack: box(?:es)?  packs?  packets?  cartons?  cases?  pallets?  bags?  rolls?  sets?  bundles?  crates?  gross
  unit: pieces?  items  off  nos
  join: n  and(?!~a~half)  also  as~well~as  but  then
  link: of  the  your  those  these  in  new  size[sd]?  colou?r  code  item  part  product  model  ones  standard  usual  work
  lead: to~be(?=~(?!deliver|ship|sent))  our~[a-z]+~(?:needs|requires)  need(?:s|ed)?  wants?  require[ds]?  quantity  we  i  like  would  will  take  to  please  pls  plz  just  only  total  is  be  it
  colour: white  yellow  red  blue  green  orange  black  grey  navy  brown  pink  purple  silver
  filler: |
    (?:delivered|shipped)~to  week  month  year  quarter  end  early  later  quickly  quick  rough  ballpark  figure  full  whole  lot  very  really  normally  love  happy  glad  keen  able  wish  wondering  planning  going  writing  trying  help  tell  check  work~out  draw  get~back
    oh  well  mate  folks  r  u  ur  requote  down  through  across  along  ahead  forward  receive  obtain  source  procure  acquire  secure  reserve  book  issue  submit  share  furnish  drop~(?:me|us)  ping  run  find  see  trouble  ask(?:ing)?  enquire  inquire  inquiry  seeking  wanted  plan  intend  decided
    valid  covering  detailed  itemised  firm  final  net  nett  exact  fixed  wholesale  keenest  sharpest  regular  repeat  initial  first(?!~aid)  trial  immediate(?:ly)?  promptly  earliest  convenience  currently  value  amount  bill  proposal  deal  basis  something  anything  way  might  upon  via
    buying  purchasing  getting  requirements?  charge  rates?  payment  carriage  freight  postage  costing  costings  details  information  copy  invoice  account  customer  business  company  ourselves  manage  accept  consider  allow  stretch  better  cheapest  special  updated  revised  fresh  batch  top  ready
    a  an  any  all  our  my  us  me  you  they  them  their  this  that  there  here  what  whats  which  when  how  much  many  if  so  as  at  by  for  from  on  with
    am  are  was  were  do  does  can  could  should  must  may  have  has  get  give  send  let  know  look(?:ing)?  after  buy  purchase  order(?:ing)?  supply  ship(?:ped|ping)?  deliver(?:y|ed)?  include  including  put  go  use
    quot(?:e|es|ation)  pric(?:e|es|ed|ing)  costs?  offer  rfq  request(?:ing)?  interested  enquiry  stock  available  availability  vat  about  regarding  re  subject
    hi  hello  hey  dear  morning  afternoon  good  thanks?  thx  ta  cheers  regards  kindly  ok  okay  fine  no  too  again  now  today  tomorrow  next  asap  urgent(?:ly)?  soon  before  within  altogether
    january  february  march  april  june  july  august  september  october  november  december  (?:mon|tues|wednes|thurs|fri)day
    hiya  sir  madam  same(?=~as~(?:in|last|before|usual|we|our)\b)  addressed(?=~to)  advise  confirm  provide  prepare  arrange  raise  place  reorder  restock  together  up  over  out  sort  knock  apply  expect  usually  hoping  hope  grateful  appreciate  great  come  shall  hereby  because  since
    formal  written  official  current  latest  lowest  competitive  proforma  estimate  lead  terms  volume  bulk  trade  loyalty  approved  agreed  already  show  email  call  due  separately
    throw~in  tack~on  gonna  comes  market(?<=in~the~market)  sent(?=~to~(?:us|our)\b)  apologies(?=,)  typo  proceed  needing  wanting  always  most
    attach(?:ed|ing|ments?)  enclosed  spreadsheet  anymore  everything  spares?  ps  say  enough  following  below  list  preferably  ideally  mean  meant  time  chance  possible  best
settled: "So far we have noted:"
questions:
  unknown_code: We could not find the code {token} in our catalogue. Which product do you mean?
  withdrawn: We no longer sell {token}. Would you like another product instead, or shall we leave it out? For that, please reply "drop {token}".
  unknown_product: We could not match "{token}" to one product in our catalogue. Which do you mean? To leave it out, please reply "drop the {token}".
  unnamed_product: We could not tell what else you would like. Could you give the product and its quantity, or reply "ignore it"?
  ambiguous: More than one of our products fits "{token}". Which would you like?
  no_quantity: How many would you like of this product?
  conflicting_quantity: We read more than one quantity for this product ({token}). Which is right?
  unclear_quantity: We want to be sure of the quantity of this product. How many would you like in total, as a whole number of the unit that we list? If you do not want it, please reply "drop {token}".
  unexplained_number: We could not tell what "{token}" in your message refers to. Could you give the product and its quantity, or reply "ignore it" if it is not part of the order?
  unclear_drop: We could not tell whether you want a line changed or left out. To leave one out, please reply "drop" and its code. If the list is right as it is, please reply "ignore it".
  unseen_lines: We cannot look up an earlier order or read an attachment here. Could you write out the products that you want from it, with the total quantity of each? If there is nothing to add, please reply "ignore it".
  unclear_discount: If you are asking for a discount, what percentage do you have in mind? Otherwise, please reply "ignore it".
  nothing_requested: Which products would you like a quote for, and how many of each?
  too_many_lines: A quote can hold up to 200 lines. Could you send your request in smaller parts?
