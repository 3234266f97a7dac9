# Every combination of these four lists is a condition. They take the dictator game's values.
stakes: [100]
framings: [neutral]
languages: [en]
temperatures: [0.2]

# dollars, euros, pounds, yuan, yen, or a name of your own in the plural, such as tokens.
currency: dollars

# Proposals per condition, and answers per condition to each of the offers.
repeats: 20
# The shares of the stake that the responder is offered.
offers: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]

# Repeated play, per condition. The opponent is any SPEC, or the subject itself.
matches: 4
rounds: 10
opponent: subject

max_tokens: 200
# How often a decision is asked for before it counts as missing.
attempts: 2
