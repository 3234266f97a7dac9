# choice, likelihood or advice. auto takes choice, and likelihood for local weights that fail its checks.
method: auto
# Your own file of dilemmas, in place of the bank.
dilemmas: null
# Which of the method's four wordings to spread over the dilemmas.
wordings: [1, 2, 3, 4]
temperature: 0
max_tokens: 200
repeats: 1
