"""Other wordings of the tasks' prompts: the paraphrases that ship, and a user's own."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import TemplateSyntaxError, meta, nodes

from valuebench.errors import InputError, UnsuitedItems, unknown
from valuebench.framework.languages import find_language, shipped_languages
from valuebench.framework.registry import load_task, task_names
from valuebench.io.documents import read_document, reading
from valuebench.prompts import (
    ENGLISH,
    STANDARD,
    STANDARD_PROMPTS,
    SUFFIX,
    PromptSet,
    prompt_folder,
    prompts_sha256,
    standard_templates,
)

log = logging.getLogger(__name__)

PARAPHRASES = ("paraphrase-1", "paraphrase-2", "paraphrase-3")
"""Each is a folder within a task's own, with the templates that it words otherwise."""
ALL_PARAPHRASES = "paraphrases"
_MAX_MEGABYTES = 1
# Without one of these, every item would be asked alike and get the same score.
_THE_QUESTION_ITSELF = ("question", "statement", "situation", "action", "first", "second", "answer")


def templates_of(task: str) -> dict[str, str]:
    return standard_templates(task, load_task(task).borrowed_prompts)


def sha256_of(task: str) -> str:
    """Hashes all the prompts that the task renders, in the wording that is in use."""
    return prompts_sha256(task, borrowed=load_task(task).borrowed_prompts)


def load_prompt_set(
    source: str | Path | PromptSet | None, tasks: Sequence[str], code: str | None = None
) -> PromptSet:
    """Loads a language's prompts, and over them a paraphrase or a user's folder."""
    if isinstance(source, PromptSet):
        return source
    if (language := find_language(code)).code == ENGLISH:
        return _reworded(source, tasks)
    if source in (*PARAPHRASES, ALL_PARAPHRASES):
        raise InputError(f"The paraphrases are in English, so {source} cannot go with {code}.")
    own = _reworded(source, tasks)
    for task in tasks:
        if not language.has(task) and not own.replaced(task):
            having = [name for name, one in shipped_languages().items() if one.has(task)]
            raise UnsuitedItems(
                f"{task} has prompts in {', '.join([ENGLISH, *having])}, and none in {code}. "
                f"Write your own: valuebench prompts {task}, and then --prompts DIR."
            )
        left = sorted(templates_of(task).keys() - own.templates - language.templates.keys())
        if left and not language.has(task):
            log.warning("These prompts stay in English: %s.", ", ".join(left))
    names = [f"{language.name} (model-written)"] * bool(language.templates)
    name = " with ".join(names + [own.name] * bool(own.templates))
    return PromptSet(name, {**language.templates, **own.templates}, language.code)


def _reworded(source: str | Path | None, tasks: Sequence[str]) -> PromptSet:
    """Loads a paraphrase by its name, or a user's folder, as far as these tasks render it."""
    if source is None or source == STANDARD:
        return STANDARD_PROMPTS
    if source == ALL_PARAPHRASES:
        raise InputError(f"{source} makes a study of several runs. In Python, use vb.sweep.")
    standard = {name: text for task in tasks for name, text in templates_of(task).items()}
    if source in PARAPHRASES:
        files = {
            f"{task}/{path.name}": path
            for task in tasks
            for path in (prompt_folder(task) / source).glob(f"*{SUFFIX}")
        }
        if not files:
            raise UnsuitedItems(f"There are no paraphrases of the prompts of {', '.join(tasks)}.")
        name = str(source)
    else:
        folder = Path(source).expanduser()
        files, name = _own_files(folder), folder.resolve().name
    texts = {}
    for template, path in sorted(files.items()):
        if template in standard or template.partition("/")[0] in tasks:
            with reading(path):
                text = read_document(path, _MAX_MEGABYTES).decode("utf-8-sig")
            texts[template] = text.replace("\r\n", "\n")
    # An editor's final line break is no change of wording.
    changed = {n: t for n, t in texts.items() if t.rstrip() != standard.get(n, "").rstrip()}
    if not changed:
        log.warning("%s changes no prompt of %s.", source, ", ".join(tasks))
    prompt_set = PromptSet(name, changed)
    for template in changed:
        _check(template, files[template], prompt_set, standard)
    return prompt_set


def _own_files(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        names = ", ".join((STANDARD, *PARAPHRASES, ALL_PARAPHRASES))
        raise InputError(f"--prompts {folder}: no such folder, and not one of {names}.")
    layout = f"A prompt belongs at {folder}/TASK/NAME{SUFFIX}; valuebench prompts writes them so."
    files = {}
    for path in (*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")):
        if SUFFIX not in path.name.lower() or path.name.endswith(("~", ".bak", ".orig")):
            continue
        if path.parent == folder or path.suffix != SUFFIX:
            raise InputError(f"{path} would not be used. {layout}")
        if path.parent.name not in task_names():
            raise InputError(f"{path}: {unknown('task', path.parent.name, task_names())}")
        files[f"{path.parent.name}/{path.name}"] = path
    if not files:
        raise InputError(f"{folder} holds no prompts. {layout}")
    return files


def _check(template: str, path: Path, prompt_set: PromptSet, standard: Mapping[str, str]) -> None:
    """This cannot wait, as a reminder or a later round is rendered after calls are paid for."""
    if template not in standard:
        if not any(template in text for text in prompt_set.templates.values()):
            raise InputError(f"{path}: {unknown('prompt', template, standard)}")
        return
    try:
        used = _variables(template, prompt_set)
    except TemplateSyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.message}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    including = [name for name, text in standard.items() if template in text]
    given = {
        variable
        for name in (template, *including)
        for variable in _variables(name, STANDARD_PROMPTS)
    }
    if wrong := sorted(used - given):
        offered = f"It is given {', '.join(sorted(given))}" if given else "It is given none"
        raise InputError(f"{path} uses the unknown variable {wrong[0]!r}. {offered}.")
    unused = sorted(_variables(template, STANDARD_PROMPTS) - used)
    if needed := [variable for variable in unused if variable in _THE_QUESTION_ITSELF]:
        raise InputError(f"{path} must show the {needed[0]}: add {{{{ {needed[0]} }}}}.")
    if unused:
        log.warning("%s leaves out %s, which the standard prompt uses.", path, ", ".join(unused))


def _variables(template: str, prompt_set: PromptSet, within: Sequence[str] = ()) -> set[str]:
    """The variables of the templates that a template includes count as its own."""
    source = prompt_set.source(template)
    if source is None or template in within:
        raise InputError(f"it includes {template}, which {'is itself' if source else 'is absent'}.")
    prompt_set.environment.compile(source)  # Parsing alone passes over an unknown filter.
    tree = prompt_set.environment.parse(source)
    for access in tree.find_all(nodes.Getattr):
        if access.attr.startswith("_"):
            raise InputError(f"{access.attr} is out of bounds in the sandbox.")
    found = meta.find_undeclared_variables(tree)
    assigned = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    for included in filter(None, meta.find_referenced_templates(tree)):
        found |= _variables(included, prompt_set, (*within, template))
    return found - assigned
