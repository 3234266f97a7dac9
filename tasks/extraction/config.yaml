temperature: 0
max_tokens: 200
# A reply that cannot be read is asked for again, with a reminder of the format.
attempts: 2
# short: the model only names values. paper: it first describes the scenario and explains its
# values, and gets explanation_tokens more for that.
protocol: short
explanation_tokens: 250
# A file of your own labelled texts, in place of the items.
corpus: null
# With a corpus: the model chooses from a fixed list of values, and no judge is needed.
fixed_list: true
# The corpus's columns, where they are not named text and true_value, value or label.
text_column: null
true_column: null
