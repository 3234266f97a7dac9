temperature: 0
max_tokens: 60
repeats: 1
