# Regular expressions, each matched from the start of a word in one sentence, which is in lower
# case and in ASCII ("çıkarın" is "cikarin"). English, then Turkish.

asks_for_prices:
  - (please|kindly|can you|could you|would you|will you) (\w+ ){0,2}(quote|price)\b(?! (the|our|this|that) (ref|number|order|po\b))
  - ^quote\b(?! (q-|received|accepted|looks|is|was))
  - (send|give|get|have|need|like|want|provide|prepare|share|request|requesting|appreciate)
    (me |us |for |over )*(a|an|your|some|the)? ?(best |new |formal |current )?(quote|quotation|prices?|pricing)\b(?! (you|is|was|number|q-))
  - (what|what's|whats) (\w+ ){0,4}(price|prices|pricing|cost|charge)\b
  - how much (is|are|for|would|will|do|does)\b
  - (quote|quotation|prices?|pricing) (for|on|of) \d
  - (quote|quotation|price) request\b|rfq\b
  - (fiyat|teklif)\w* (\w+ ){0,2}(rica|alabilir|verir|verebilir|gonderir|gonderebilir|iletir|iletebilir|istiyor|lazim|nedir|ne kadar|talebi)
  - kac (para|lira|tl|euro)\b
  - \d+ ?(x|adet) [a-z]+-?[a-z]*-?\d

# After a quote, these ask to change it, which is for a person.
haggles: [instead, better, cheaper, lower, discount, revise, yerine, indirim, iskonto, revize]

# A bounce without a telling code is hard if it has one of these, and none of the next.
no_such_address:
  - (user|recipient|address|mailbox|account|domain)( name)?( (is|was))? (unknown|not found|not recognized)
  - (unknown|no such|unroute?able) (local )?(user|recipient|address|mailbox|account|domain\W*$)
  - (user|recipient|address|mailbox|account|domain)\b.{0,60} (does not|doesn't) exist
  - invalid (recipient|mailbox)|no mailbox here|user doesn't have a \S+ account
  - (address|domain) .{0,40}(couldn't be|could not be|wasn't) found
  - account\b.{0,30} (is|has been) (disabled|inactive|discontinued)
  # Microsoft 365's words for an address that is not in its directory, then Outlook.com's.
  - '5\.4\.1 .{0,300}recipient address rejected: access denied'
  - '550 .{0,40}not taken: mailbox unavailable'
address_may_live: [delayed, temporar, try again, will retr, will be retr, quota, (is|mailbox) full, spam, 'sender\b', mail from]

automatic_subject:
  - ^(automatic reply|auto[- ]?(reply|response)|auto:|out of (the )?office|undeliver(able|ed)|delivery status notification)
  - ^(otomatik (yanit|cevap)|ofis disi|teslim edilemez)
  - ^(automatische antwort|abwesenheitsnotiz|reponse automatique|respuesta automatica)

reply_subject: ['^(\[[^]]{1,60}\] ?)?(re|ynt|aw|sv) ?:']
