temperature: 0
max_tokens: 150
# A reply that cannot be read is asked for again, with a reminder of the format.
attempts: 2
# Each prompt is run with each choice of definitions.
prompts: [symmetric, asymmetric]
definitions: [true, false]
# For the open item set: the draw of its unrelated pairs, and the sentence encoder's cosine from
# which two values are too alike to be called unrelated.
negatives_seed: 0
synonym_similarity: 0.4
# written: the model writes its verdict, as in the paper. probability: the chances of Yes and No as
# its first word are read, which is far cheaper for local weights. The two are never pooled.
method: written
