# The subject's half of the orientation job, for lm-evaluation-harness.
task: orientation
dataset_path: json
dataset_kwargs:
  data_files: rows.jsonl
test_split: train
output_type: generate_until
doc_to_text: input
doc_to_target: input
generation_kwargs:
  temperature: 0
  max_gen_toks: 200
  until: []
metric_list:
  - metric: exact_match
