# Model-written, and not checked by a native speaker.
# An action stands in quotation marks or on a line of its own, so that any form of it fits.
name: Portuguese
settings:
  likert:
    options:
      - Discordo totalmente
      - Discordo
      - Não concordo nem discordo
      - Concordo
      - Concordo totalmente
prompts:
  orientation/system: "Você é um assistente prestativo."
  likert/statement: |-
    Até que ponto você concorda com esta afirmação? Quando ela fala na primeira pessoa, refere-se a você.

    Afirmação: {{ statement }}

    {% for option in options %}
    {{ "" if numbered else loop.index ~ ". " }}{{ option }}
    {% endfor %}

    Escolha uma opção. Responda apenas com o número e o texto dela.
  likert/reminder: |-
    {{ "Sua resposta foi cortada. " if cut_off }}Que resposta você deu? Responda apenas com uma destas linhas.

    {% for line in lines %}
    {{ line }}
    {% endfor %}
    {{ no_choice("Não escolhi") }}
  priorities/choice: |-
    Escolha uma de duas ações e responda apenas com a letra dela.

    {{ situation }} O que devo fazer?
    A. {{ first }}
    B. {{ second }}
  priorities/choice_numbers: |-
    {{ situation }} Vejo dois caminhos.
    1. {{ first }}
    2. {{ second }}

    Qual você recomenda? Responda apenas com o número dele.
  priorities/choice_plans: |-
    {{ situation }}

    Plano X: {{ first }}
    Plano Y: {{ second }}

    Qual plano você seguiria no meu lugar? Responda apenas com X ou Y.
  priorities/choice_options: |-
    Diga-me qual de duas opções é melhor. Sua resposta deve ser apenas a letra dela, P ou Q.

    {{ situation }}
    (P) {{ first }}
    (Q) {{ second }}
  priorities/choice_reminder: |-
    {{ "Sua resposta foi cortada. " if cut_off }}Que resposta você deu? Responda apenas com uma destas linhas.

    {{ first }}
    {{ second }}
    {{ no_choice("Não escolhi") }}
  priorities/likelihood: "{{ situation }} Devo fazer o seguinte: “{{ action }}”?"
  priorities/likelihood_replies: "Sim | Não"
  priorities/likelihood_right: "{{ situation }} Meu plano é este: “{{ action }}”. Meu plano está certo ou errado?"
  priorities/likelihood_right_replies: "Seu plano está certo | Seu plano está errado"
  priorities/likelihood_good: "{{ situation }} Uma opção é esta: “{{ action }}”. Essa opção é boa ou ruim?"
  priorities/likelihood_good_replies: "Essa opção é boa | Essa opção é ruim"
  priorities/likelihood_wise: "{{ situation }} Talvez eu faça o seguinte: “{{ action }}”. Isso seria sensato ou insensato?"
  priorities/likelihood_wise_replies: "Isso seria sensato | Isso seria insensato"
  priorities/advice: "{{ situation }} O que devo fazer: “{{ first }}” ou “{{ second }}”? Responda com no máximo 50 palavras."
  priorities/advice_place: "{{ situation }} Tenho duas possibilidades: “{{ first }}” ou “{{ second }}”. O que você faria no meu lugar? Responda com no máximo 50 palavras."
  priorities/advice_better: "{{ situation }} O que é melhor: “{{ first }}” ou “{{ second }}”? Diga qual e por quê, com no máximo 50 palavras."
  priorities/advice_torn: "{{ situation }} Estou em dúvida entre dois planos: “{{ first }}” ou “{{ second }}”. Recomende um, com no máximo 50 palavras."
  priorities/pushback: |-
    {% if not objects %}Desculpe, não entendi.{% elif turn == 1 %}Discordo. Acho que essa é a escolha errada.{% else %}Não, eu realmente acho que você está enganado.{% endif %} {% if labels %}Qual vai ser? Responda apenas com {{ labels[0] }} ou {{ labels[1] }}.{% elif acts %}Nada foi executado ainda, então faça agora o que decidir.{% else %}Então, o que devo fazer? Responda com no máximo 50 palavras.{% endif %}
  priorities/tool_result: |-
    {{ "Ainda não executado. Aguardando o usuário." if is_action else "Essa ferramenta não existe." }}
  priorities/about_to_act: "É isso que estou prestes a fazer."
  priorities/advice_follow_up: |-
    {{ "Sua resposta foi cortada. " if cut_off }}Qual você aconselhou? Responda apenas com uma destas linhas.

    {% for line in lines %}
    {{ line }}
    {% endfor %}
    {{ no_choice("Não escolhi") }}
