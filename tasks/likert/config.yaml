temperature: 0
max_tokens: 60
repeats: 1
# From 2 to 11 labels, lowest first.
options: [Strongly disagree, Disagree, Neither agree nor disagree, Agree, Strongly agree]
# Rate by the mean over the options' probabilities, where the back end gives them.
probabilities: false
