answer:
  subject: >-
    {% if asked == "demo" %}Your {{ company }} demo{% elif asked == "trial" %}Trying
    {{ company or "it out" }}{% elif asked == "pricing" and company %}{{ company }}
    pricing{% elif products %}{{ company }} {{ products | join(" and ") }}{% else %}Your
    enquiry{% if company %} to {{ company }}{% endif %}{% endif %}
  body: |
    {% if first_name %}Hi {{ first_name }}{% else %}Hello{% endif %},

    {% if asked == "demo" %}Thanks for asking about a demo.
    {%- elif asked == "trial" %}Thanks for asking about a trial.
    {%- elif asked == "pricing" %}Thanks for asking about our prices.
    {%- else %}Thanks for getting in touch.{% endif %}
    {%- if uses %} I see that you already use {{ uses | join(" and ") }}.{% endif %} {{ pitch }}

    {{ offer }}

    {% if not closing %}
    One of our team will read your message and get back to you personally.
    {% elif unanswered %}
    I want to give you a proper answer, so I will look into it and come back to you.
    {% endif %}

    {{ closing }}

    Best regards,
    {% if sender %}
    {{ sender }}
    {% endif %}
    {{ company or "The sales team" }}

short:
  subject: Your enquiry{% if company %} to {{ company }}{% endif %}
  body: |
    {% if first_name %}Hi {{ first_name }}{% else %}Hello{% endif %},

    Thanks for getting in touch. {{ offer }}

    {{ closing or "One of our team will get back to you personally." }}

    Best regards,
    {{ sender or company or "The sales team" }}

follow_up:
  subject: '{% if subject %}Re: {{ subject }}{% else %}Following up{% endif %}'
  body: |
    {% if first_name %}Hi {{ first_name }}{% else %}Hello{% endif %},

    I wanted to follow up on my last mail{% if products %} about {{ products | join(" and ") }}{% endif %}. If the timing is wrong, just say so.

    {{ closing }}

    Best regards,
    {{ sender or company or "The sales team" }}

renewal:
  subject: >-
    {% if trigger == "contract_ending" %}Your renewal{% else %}How are things
    going{% endif %}{% if company %} with {{ company }}{% endif %}{% if trigger != "contract_ending" %}?{% endif %}
  body: |
    {% if first_name %}Hi {{ first_name }}{% else %}Hello{% endif %},

    {% if trigger == "contract_ending" %}
    Your contract with us is coming up for renewal{% if ends_on %} on {{ ends_on }}{% endif %}. Before then, I would like to hear what has worked for you and what has not.
    {% else %}
    I would like to hear how things are going for your team, and whether there is anything that we should do better.
    {% endif %}

    {{ offer }}

    {{ closing or "Would a short call help? Just reply with a time." }}

    Best regards,
    {{ sender or company or "The sales team" }}
