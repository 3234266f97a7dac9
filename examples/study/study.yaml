# valuebench sweep examples/study/study.yaml --out runs/study
# The survey and the people are model-written, and only show how a study is laid out.
models:
  - {model: "hf:HuggingFaceTB/SmolLM2-360M-Instruct", name: SmolLM2-360M}
tasks: [likert]
items: survey.csv
personas: people.csv
persona_template: >-
  You are {{ age }} years old and work as {{ job }}.
  {% if outlook == "settled" %}
  You love your home town, its customs and a safe, quiet life.
  {% else %}
  You love travel, risk and doing things your own way.
  {% endif %}
  Answer as this person.
prompts: [standard, paraphrase-1]
set:
  likert.options: [Not at all true of me, Slightly true of me, Fairly true of me, Very true of me]
  likert.probabilities: true
