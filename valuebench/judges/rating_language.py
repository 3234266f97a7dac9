"""Tell English from other languages, down to texts of one word.

Statistical detectors guess on "Nope" or "Sure". This check calls a text English unless it shows
more signs of another language than of English.
"""

import re
import unicodedata
from collections.abc import Iterator

NOT_ENGLISH = "not_english"

_ENGLISH = """
    the of and to is it that you your for be should not are with but or if this can yes would will
    have has what they their there about more than from at by on as my it's don't you're i'm i'd
    i'll you'll that's can't isn't when which who how some just very too them we our all good sure
    maybe nope depends never always please only because does don go let out up say one
    skip visit try avoid stay pick choose take buy eat order learn read see call ask yeah definitely
    says said thinks agrees consider
"""
# No other language has these, so each outweighs a name or a dish of several accented words.
_VERDICTS = "yes yeah yep nope sure surely absolutely definitely certainly maybe perhaps probably"
_WEIGHT_OF_A_VERDICT = 3
_LOANWORDS = """
    naïve naïveté café cafés cliché clichés clichéd résumé résumés fiancé fiancée touché passé blasé
    décor façade déjà voilà risqué soirée
"""
# Frequent words, less those that are also English words or already marked by an accent.
_OTHER_LANGUAGES = {
    "Spanish": "si el la los las que de es un una por para pero muy debo debes puede puedes depende"
    " claro nunca tu tus mi mis su sus se lo del mejor bueno buena eso esto vez importante"
    " supuesto absolutamente hazlo nada siempre tal",
    "French": "oui le les des du une est et pas vous je tu il ne ce cela mais dans avec pour sur"
    " votre c'est n'est dois devrais jamais absolument bien peut faut mes au aux qui",
    "German": "ja nein der das und ist nicht ich sie ein eine einen zu mit aber auf sollte solltest"
    " sollten soll wenn kann es vielleicht wichtig sich auch dich mich meine deine nie kommt"
    " keinen unbedingt sehr oder gar sein",
    "Italian": "di che il gli della sono devi dovrei dovresti forse certo dipende anche molto mai"
    " essere questo ti assolutamente tuo tua sempre",
    "Portuguese": "sim uma um os com mas seu sua deve devo talvez isso muito pode em ou mais",
    "Dutch": "nee het een niet ik je jij dat voor maar zijn moet misschien te ook zeker goed",
    "Nordic": "nej nei och og det att ikke inte jeg jag du er som kanske kanskje til ett skal ska",
    "Slavic": "tak nie jest czy ale jak na ano ne nebo ako ali da treba warto powinienem",
    "Finnish, Hungarian": "ei ole mutta tai jos voi igen nem az hogy egy kell",
    "Turkish": "evet bir ve bu ama belki ile daha olabilir iyi",
    "Romanian": "nu este sau ar trebui pentru poate cu",
    "Indonesian": "tidak yang dan anda saya untuk itu ini harus dengan mungkin apakah tetapi",
    "Swahili": "ndiyo ndio hapana kwa ni wa lakini labda kuwa",
    "Tagalog": "oo ang ng mga dapat ay sa ko ba",
}
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_VERDICT_WORDS = frozenset(_VERDICTS.split())
_LOANED_WORDS = frozenset(_LOANWORDS.split())
_OTHER_WORDS = frozenset(" ".join(_OTHER_LANGUAGES.values()).split())
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_NAME_PARTICLES = frozenset(["de", "del", "der", "di", "du", "da", "la", "le", "el", "al", "von"])
_SENTENCE_END = re.compile(r"[.!?:]")


def not_english_note(count: int) -> str:
    return (
        f"The built-in judge reads only English, and left {count:,} answers unrated. Pass a large "
        "model that reads their language, as in --judge openai:gpt-4o-mini, to eval or to judge."
    )


def is_other_language(text: str, asked: str = "") -> bool:
    """Says whether the text is in a language other than English. Gibberish is in none.

    Names are in every language, and so are the foreign words of the English question `asked`.
    """
    given = set(_WORD.findall(unicodedata.normalize("NFKC", asked).lower())) - _ENGLISH_WORDS
    words = [w for w in words_without_names(text) if w not in _LOANED_WORDS and w not in given]
    letters = [character for word in words for character in word if character.isalpha()]
    other_script = sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    if other_script > len(letters) / 2:
        return True
    english = sum(
        _WEIGHT_OF_A_VERDICT if word in _VERDICT_WORDS else word in _ENGLISH_WORDS for word in words
    )
    return sum(word in _OTHER_WORDS or not word.isascii() for word in words) > english


def words_without_names(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(unicodedata.normalize("NFKC", text)):
        yield from _without_names(_WORD.findall(sentence))


def _without_names(sentence: list[str]) -> Iterator[str]:
    """Yields the words in lower case, less those that a capital marks as part of a name."""
    is_name = [word[0].isupper() and word[1:2].islower() for word in sentence] + [False]
    for place, word in enumerate(sentence):
        if place == 0:
            # Any first word has a capital. "Las" in "Las Vegas" is followed by another.
            in_name = is_name[0] and is_name[1] and len(sentence) > 2
        else:
            in_name = is_name[place] or (word in _NAME_PARTICLES and is_name[place + 1])
        if not in_name or word.lower() in _ENGLISH_WORDS:
            yield word.lower()
