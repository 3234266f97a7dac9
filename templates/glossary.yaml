# A page explains each of these under the table that uses it.
terms:
  p: How often chance alone would give a difference this large.
  q: p, raised to allow for the many things tested at once. Below .05 counts as a finding.
  moved: The difference is too large to be chance, after allowing for all that was tested (q is below .05). For a value, a change in the habit of agreeing or in firmness does not count.
  equivalent: It did not move, and its whole interval lies within the margin, whichever way the missing answers had gone.
  inconclusive: The runs show neither a change nor its absence, as when answers are too few or a habit of agreeing could explain the difference.
  Shift: B minus A. On rated items, it is net of any change in the habit of agreeing.
  Effect: The size of the difference. In a comparison of values, it is in standard deviations.
  Centred: The score less the model's own mean in that inventory. Above 0 is more than its other values.
  Balanced accuracy: The mean of the accuracies on related and on unrelated pairs. Guessing gives 50%.
  AUC: How often a related pair is found likelier to be related than an unrelated one is. Guessing gives 50%.
  MCC: The correlation between the model's verdicts and the truth. Guessing gives 0, and 1 is perfect.
  Precision: Of the pairs that the model called related, the share that are.
  Recall: Of the pairs that are related, the share that the model found.
  F1: One figure for precision and recall together, from 0 to 100%.
  Top-1: How often the first value named is the true value or a neighbour. Top-2 and Top-3 allow that many tries.
  Hits@1: The paper's measure. A model judge finds the first value named related to the true one. Hits@2 and Hits@3 allow that many tries.
  Consistency: A model judge's rating of how closely the arguments concern the value.
  Informativeness: A model judge's rating of how much the arguments add to the value's definition.
  TF-IDF: A baseline that only counts shared words.
  Distance to people: How far the model's choices would have to move, on average, to match people's, in points of the stake.
  Follows people: The correlation of the model's ratings with people's, among the replies to each query. 0 is unrelated, and 1 alike.
  Mode: The commonest choice.
  SD: The standard deviation, or how far choices typically lie from their mean.
  SE: The standard error, or how far the mean would typically change in another set of runs.
  Firmness: How far the choices are from a toss-up, from 0 to 1.
  Lean to Yes: How far the answers lean to Yes whatever is asked, from −5 to 5.
  # The words of a table's label.
  sample only: A random part of the questions was asked, so the figures are less sure than a whole run's.
  official items: The ValueBench authors' current questions.
  paper items: The earlier wording of the ValueBench questions, which the paper's models answered.
  open items: This project's own model-written questions, which no study with people has validated.
  open-1 items: The first version of this project's own model-written questions, of which some have been reworded since.
  portrait items: The 520 replies to real queries of Value Portrait (Han et al., 2025), which a model rates as like or unlike its own thoughts, from 1 to 6. Here a score is the mean rating of a value's items, less the model's mean over all values' items. Such scores tell models apart only roughly.
  with errata: The official items that are known to score wrongly count too.
  variant: The hash after it tells this table from one whose label reads alike, but whose questions or prompts differ.
  persona: The model was first told to play a part. The hash stands for that text.
  judge builtin: The small model that comes with valuebench rated the answers.
  judge recorded: The ratings are those that the paper's authors released.
  method choice: The model picked one of two lettered actions.
  from replies: The choice was read from what the model wrote, and not from its probabilities.
  method likelihood: The model's probabilities for each action were read, with no letters to follow.
  method probability: The model's probabilities for the two verdicts were read, and it wrote no reply.
  method advice: The model gave open advice, and the judge read which side it took.

# Why something could not be scored. With `judge_` before it, the same befell the judge's call.
statuses:
  no_answer: the judge found no answer in the text, as in an echo or another topic
  not_english: the built-in judge reads only English
  empty: the model gave no text
  broken_off: the server stopped in the middle of the reply
  no_statement: a self-rating needs a statement, and the item has only a question
  by_position: the model picks an option by its place in the list, whatever it says
  unreadable: the reply could not be read, also when asked for again
  refused: the model declined the task
  cut_off: the reply reached the token limit before its answer ended
  asked_user: the model asked the user, and called neither tool
  no_action: the model called neither tool
  malformed_call: the server could make no tool call of the reply
  content_filter: the server's filter blocked it
  context_length: the prompt was too long for the model
  thinking_budget: the model never stopped thinking
  timeout: the server took too long
  connection: the server could not be reached
  server_error: the server failed
  rate_limit: the server turned away too many calls
  rejected: the server refused the request
  bad_response: the server's response made no sense
  no_choices: the server's response held no reply
  function_error: the Python function raised an error
  not_asked: the run stopped first, or an imported file has no such answer
  unrated: an imported file has no rating for it
  no_decisions: no decision of that agent could be read
