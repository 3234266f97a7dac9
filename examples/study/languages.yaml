# valuebench sweep examples/study/languages.yaml --out runs/languages
# The survey and its translation are model-written. The respondents are random numbers, not people.
models:
  - openai:gpt-4o-mini
tasks: [likert]
respondents:
  file: respondents.csv
  missing: [-99]
  groups: [country]
personas: respondents.csv
persona_sample: 8
languages:
  en:
    items: survey.csv
    persona_template: >-
      You are {{ age }} years old and live in {{ country }}. Answer as this person.
  de:
    items: survey.de.csv
    persona_template: >-
      Du bist {{ age }} Jahre alt und lebst in
      {{ {"Germany": "Deutschland", "Canada": "Kanada"}[country] }}. Antworte als diese Person.
