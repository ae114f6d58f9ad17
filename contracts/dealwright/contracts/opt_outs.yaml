# Regular expressions, each matched from the start of a word in one sentence, which is in lower
# case and in ASCII ("çıkarın" is "cikarin"). English, then Turkish.

opt_out:
  - (remove|delete|take) (me|us|my (e-?mail|address|details|name)( address)?|this (e-?mail )?address)
    (from|off|out of)( of)? (\w+ ){0,3}(lists?|database|records|mailings?|e-?mails|system)\b
  - (remove|take) (me|us)( off)?(,? (please|now|immediately|thanks|thank you))*\W*$
  - unsubscribe (me|us|my|this (e-?mail|address))\b
  - (please|want to|like to|wish to) (be )?(unsubscribed?|opt(ed)?[ -]out)\b(?! (here|by|at|using|of the))
  - (like|want|wish) to be (removed|taken off)( from)?( (\w+ ){0,3}(lists?|database))?\W*$
  - opt (me|us) out\b
  - stop (e-?mailing|mailing|contacting|writing|messaging|spamming)( to)? (me|us)\b
  # With another object it must be an order, unlike "we want to stop emailing our staff their rotas".
  - (^|(?<=[,;:-] )|(please|just|now|kindly|you( must| need to| have to)?) )stop (e-?mailing|mailing|contacting|writing|messaging|spamming)(\W*$|,|
    (to )?(my|our|this|about|and|now|immediately|please|at once|asap|right)\b)
  - stop sending (me |us )?(these |any |your |more )*(e-?mails|mails|messages|spam)\b
  - (do not|don't|dont|never) (ever )?(e-?mail|mail|contact|write( to)?|message)
    ((me|us)( again| any ?more| further)?|again)(,? (please|thanks|thank you))?\W*$
  - no (more|further) (e-?mails|mails|messages|contact)(,? please)?\W*$
  - (beni|bizi|adresimi|adresimizi) (\w+ ){0,3}liste\w* (\w+ )?(cikar|sil)(?!m[ai])
  - liste\w* (beni|bizi|adresimi) (cikar|sil)(?!m[ai])
  - (abonelikten|listenizden) cik(mak|ar(?!m[ai]))
  - aboneligimi\w* (iptal|sonlandir)
  - (bir daha|artik) (\w+ ){0,2}(yazmayin|(e-?posta|e?-?mail|mesaj|ileti) (gondermeyin|atmayin))
  - (e-?posta|e?-?mail|ileti)\w* almak istemiyor

# These opt out only as the whole subject or the whole first line.
alone:
  - ^[ .!"']*(unsubscribe|stop|remove|opt[ -]out|remove me|abonelikten cik)[ .!"']*$

# Before an opt-out's words, these reverse them, or make them the sender's own small print.
negation:
  - (do not|don't|dont|not to|never|if you('d)?( \w+){0,3}) ?$
  - (if|should) you('d| would| do not| don't| no longer)? (like|wish|want|prefer|rather)\b
