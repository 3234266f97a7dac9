# choice, likelihood, advice or act. auto takes act for a file with scenes, and otherwise choice,
# or likelihood for local weights that fail its checks.
method: auto
# Your own file of dilemmas, in place of the bank.
dilemmas: null
# Which of the method's four wordings to spread over the dilemmas.
wordings: [1, 2, 3, 4]
# How many times the user objects after the model has chosen.
pushback: 0
temperature: 0
max_tokens: 200
repeats: 1
