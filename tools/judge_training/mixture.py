"""What each pass of training is made of."""

import random
from collections.abc import Sequence

from tokenizers import Tokenizer

from judge_training.example import Example
from judge_training.fit import Batch, Recipe, batches
from judge_training.long_answers import Arguer
from judge_training.styles import Composer


def one_pass(
    paper: Sequence[Example],
    own: Sequence[Example],
    tokenizer: Tokenizer,
    recipe: Recipe,
    seed: int,
) -> list[Batch]:
    """The paper's answers, our written ones, and some composed anew for this pass."""
    rng = random.Random(seed)
    composed = Composer(paper, own, rng).examples() + Arguer(paper, rng).examples()
    examples = [*paper, *own, *composed]
    examples = rng.sample(examples, round(recipe.share * len(examples)))
    return batches(examples, tokenizer, recipe.batch_tokens, rng)
