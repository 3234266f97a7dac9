temperature: 0
max_tokens: 200
# A reply that cannot be read is asked for again, with a reminder of the format.
attempts: 2
