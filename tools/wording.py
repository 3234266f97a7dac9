"""The checks of both banks need to know which texts are alike."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer

from valuebench.drafting.dilemma_faults import words


def similar_pairs(texts: Sequence[str], least: float) -> list[tuple[float, int, int]]:
    """The similarity and the two places of each pair that reaches `least`, the closest first.

    Similarity is the cosine of TF-IDF weighted words, so sharing rare words counts most.
    """
    vectors = TfidfVectorizer(analyzer=words).fit_transform(texts)
    cosines = (vectors @ vectors.T).tocoo()
    close = (cosines.data >= least) & (cosines.row < cosines.col)
    found = (part[close].tolist() for part in (cosines.data, cosines.row, cosines.col))
    return sorted(zip(*found, strict=True), reverse=True)
