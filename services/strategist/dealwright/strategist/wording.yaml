# How leads word things. Words are matched in lower case and without accents.

# A sentence with one of these, or with a question mark, asks for something.
asks: >-
  need needs needed want wants looking interested require requires like wondering seeking please
  lazim ihtiyac ihtiyacimiz istiyoruz istiyorum ariyoruz ilgileniyoruz rica

asked:
  demo: demo demos demonstration walkthrough tour demosu
  trial: trial pilot deneme
  pricing: price prices pricing cost costs quote fiyat fiyatlar fiyatlari ucret

# A list after one of these describes the need before it, and is no list of needs.
qualifies: for on to that which from in at across with of about

# A sentence made only of these and the words above asks about no product in particular.
general: >-
  a about afternoon again ahead all also an and any anyone are arrange as ask asap at available back
  be best book brief brochure business by call can chat colleague colleagues come company contact could d
  day days dear details discuss discussion do does early email few find fit for free friday from get give go
  good great happy have hear hello help here hey hi how i if in info information interest into is it
  keen kind know later learn let ll look love m may maybe me meet meeting might minutes monday month more
  morning much my next of offer on one or our out per phone platform possible product products quick re reach
  regards request s sales schedule see send service services set share short should show sign
  so software solution solutions some someone sometime soon speak start started suit take talk team
  tell thank thanks that the there this thursday time to today tomorrow too touch try tuesday
  up us user users ve wednesday week we what when who will with work works would you your
  alabilir almak bilgi bir biz ederim ederiz gorebilir gormek gorusme hakkinda icin merhaba
  misiniz miyim miyiz tesekkurler urun urununuz ve

# Whole words, whatever punctuation is between them. * stands for any ending.
phrases:
  # Here a general word is a verb that names a need, as in "Who can service it?".
  particular: [service it, service them, service our, service my, service this]

  # A sentence with one of these turns something down, so it asks for no product.
  declines: [not need*, t need, no need, not want*, t want, not interested, not looking, no longer need*,
             istemiyor*, ihtiyacimiz yok*, gerek yok*, lazim degil*]

  # A sentence with one of these lists more than what it asks for.
  excepts: ["not", t, "no", but, except, without, instead, rather, already, we have, we use, degil, haric]

  # Unless it also asks for something, a sentence with one of these names no need.
  has: [already have, already use*, already own*, already got, already bought,
        another supplier, another vendor, another provider, all set]

  # No pitch answers a message with one of these.
  for_a_person: [promised us, promised me, you promised, were promised, was promised, other customers,
                 other clients, nobody called, no one called, nobody has called, no one has called,
                 nobody replied, no one replied, nobody answer*, no one answer*, never heard back,
                 still waiting, still no, third time, unacceptable, disappoint*, fed up with you*, am furious, are furious, under warranty,
                 soz verdi*, sozu verdi*, diger musteri*, baska musteri*, kimse aramadi, kimse donmedi,
                 hala bekliyor*, kabul edilemez]

  # Nor one with a sentence that has one of each of these, as "Your generator broke down" does.
  ours: [your, from you, you sold, you sent, you installed, you delivered, you supplied, you charged,
         you billed, sizden aldig*, urununuz*, yaziliminiz*, cihaziniz*, servisiniz*, faturaniz*]
  trouble: [broke*, break*, fail*, fault*, defect*, crash*, damag*, leak*, died, dead, is down, was down,
            went down, stopped, not work*, t work*, not start*, t start*, never, wrong*, twice, overcharg*,
            furious, angry, useless, terrible, awful, worst, poor, rude, unhappy, not happy, bozul*, bozuk, ariza*,
            calismiyor*, calismadi*, hatali, yanlis, memnun degil*]

  # A question with one of these is a request, which a product that matches does answer.
  requests: [can you, could you, would you, can we, could we, can i, could i, may i, who can,
             is there a way, misiniz, musunuz, miyiz, miyim]

  # So is one with these. But a pitch says yes to it, so the product must match clearly.
  stocked: [do you do, do you have, do you offer, do you sell, do you also, do you stock, var mi]

  # These make a question of any sentence, even a request or one without a question mark.
  questions: [how much is, how much does, how much would, how much will, how much for, does it cost,
              tell me if, tell us if, tell me whether, tell us whether, tell me how, tell us how,
              you confirm, price list, your prices, to know if, to know whether, nedir, ne kadar]

  # So do these, in a sentence that asks for something.
  prices: [price, prices, pricing, quote, quotation, how much, it cost*, this cost*, me the cost*,
           us the cost*, your fees, your rates, is it free, discount*, fiyat*, ucret*]
