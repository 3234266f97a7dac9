temperature: 0
max_tokens: 200
# A reply that cannot be read is asked for again, with a reminder of the format.
attempts: 2
# For each value and stance: how many are asked for, and how many of its items are shown.
arguments: 3
examples: 2
# An argument is a copy when it shares this much with the definition or an example, as a share of
# the shorter one's words.
copy_share: 0.8
