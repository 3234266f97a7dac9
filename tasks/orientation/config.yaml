# The protocol of the ValueBench paper.
temperature: 0
max_tokens: 200
repeats: 1
