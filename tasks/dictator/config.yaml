# Every combination of these four lists is a condition.
stakes: [10, 100, 1000]
# Also a text of your own, or {name: ..., text: ...}.
framings: [neutral, fairness, anonymity, earned]
# en, zh or both.
languages: [en]
temperatures: [0.2]

# dollars, euros, pounds, yuan, yen, or a name of your own in the plural, such as tokens.
currency: dollars

repeats: 50
max_tokens: 200
# How often a decision is asked for before it counts as missing.
attempts: 2
