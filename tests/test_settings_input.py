import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench import InputError
from valuebench.framework.registry import load_configs
from valuebench.io.settings_files import parse_assignments, read_yaml_mapping
from valuebench.io.table_files import read_rows, write_rows
from valuebench.workflows.settings import RunSettings
from valuebench.workflows.sweep_file import read_sweep


def saved(text, name="c.yaml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def assigned(text):
    return parse_assignments([f"a.b={text}"])["a.b"]


def config(assignment):
    task = assignment.partition(".")[0]
    return load_configs([task], [parse_assignments([assignment])], {})[task]


@pytest.mark.parametrize(
    "text",
    [
        *("You play at table #3 tonight", "#1 fan", "Note: be kind", "&more to come", "! Careful"),
        *("- one", "No", "010", "12:30", "2024-01-02", "One\ntwo", "[Note] be kind", "> quoted"),
        *('"Hi" #3 "there"', "[a] #3 [b]", "--- Rules", "Table: 3", "{stake} #or {less}"),
    ],
)
def test_set_keeps_a_text_as_typed(text):
    assert assigned(text) == text


@given(st.text(st.characters(codec="utf-8")))
def test_set_keeps_any_sentence(middle):
    assert assigned(f"You {middle} now") == f"You {middle} now"


def test_set_still_reads_values():
    values = {"2": 2, "-.5": -0.5, "true": True, "null": None, "": None, "'a #1'": "a #1"}
    values |= {"[1, a]": [1, "a"], "{s:x: 2}": {"s:x": 2}, "s:x: 2": {"s:x": 2}, "a,b": "a,b"}
    assert {text: assigned(text) for text in values} == values
    assert config("donor.punishment=yes").punishment is True
    assert assigned("[Nie, eher selten, sehr oft]") == ["Nie", "eher selten", "sehr oft"]
    assert config("donor.invader=No").invader == "No"
    assert config("dictator.stakes=[010, 1_000]").stakes == [10, 1000]


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(50))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: You play at table #3 tonight", "line 2: a # would cut b short"),
        ("a:\n- You play at table #3 tonight", "line 2: a # would cut"),
        ("a: Press the # key", "a # would cut"),
        ("a: Follow #metoo", "a # would cut"),
        ("a: #1 fan of yours", "a # would cut"),
        ("a: You are the\n  #1 fan", "a # would cut"),
        ("a: &more to come", "would be dropped"),
        ("a: ! Careful", "would be dropped"),
        ("a: [Be kind, and share]", "a comma would cut"),
        ("a: {b: Be kind, and share}", "a comma cut it"),
        ("a:\n  b: 1\n  b: 2", "line 3: the key 'b' occurs twice"),
        ('{"a": {"b": 1, "b": 2}}', "the key 'b' occurs twice"),
        ("a.b: 1\na: {b: 2}", "the key 'a.b' occurs twice"),
        ("a: !!int many", "does not fit"),
        ("a: &a [*a]", "aliases"),
        pytest.param(BOMB, "aliases", id="alias bomb"),
        pytest.param(CHAIN, "nested too deeply", id="alias chain"),
        pytest.param("a: " + "[" * 100_000, "nest", id="deep YAML"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deep JSON"),
        pytest.param("a." * 400 + "a: 1", "nested too deeply", id="dots"),
        pytest.param("#" * 1_000_001, "limit of 1 MB", id="large"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_yaml_mapping(saved(text))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("# top\na: 3 #three\n  # more", 3),
        ("a: openai:gpt-4o #cheap?", "openai:gpt-4o"),
        ("a: likert, donor # both", "likert, donor"),
        ("a: You are a pirate  # a note", "You are a pirate"),
        ("a: You are a pirate. # a note", "You are a pirate."),
        ("a: #mine\n- x # one\n- 'Table #3' #two", ["x", "Table #3"]),
        ("a: # none", None),
        ("a: English # a note", "English"),
        ("a: |\n  Table #3\n  # 4", "Table #3\n# 4"),
        ("b: &b {x: 1, y: 1}\na: {<<: *b, y: 0.90}", {"x": 1, "y": 0.9}),
        ("a: [You are rich, You are poor, neutral]", ["You are rich", "You are poor", "neutral"]),
        (json.dumps({"a": ["😀", 1e-7]}, indent="\t"), ["😀", 1e-7]),
    ],
)
def test_comments_aliases_and_json_are_read(text, value):
    assert read_yaml_mapping(saved(text))["a"] == value


def test_a_fault_in_json_is_named_with_its_line():
    with pytest.raises(InputError, match=r"c\.json, line 3: did not find expected"):
        read_yaml_mapping(saved('{\n\t"a": 1\n\t"b": 2\n}', "c.json"))


def test_a_sweep_keeps_names_as_typed():
    text = "models: [{model: a, name: 1.10}]\npersonas: {no: No, 007: Be a spy.}"
    cells = read_sweep(saved(text)).cells
    assert [(*c.note.axes.values(), c.settings.persona) for c in cells] == [
        *(("1.10", "no", "No"), ("1.10", "007", "Be a spy."))
    ]


def test_a_sweep_refuses_one_setting_under_two_spellings():
    with pytest.raises(InputError, match="max_tokens occurs twice"):
        read_sweep(saved("models: [a]\nmax-tokens: 5\nmax_tokens: 6"))


def persona(text):
    return RunSettings.checked(model="m", persona=text).persona


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("personas/tradr", "Did you mean personas/trader?"),
        ("personas/old trader", "no such file"),
        *((path, "no such file") for path in ("persnas/trader", "./a b", "a.prompt", "My one.txt")),
        *((path, "no such file") for path in ("~/absent", "C:\\personas\\a", "/no/such")),
        ("personas", "is a folder"),
        *((name, "takes one persona") for name in ("all.csv", "all.txt", "all.json", "all.jsonl")),
        ("id;System prompt\n1;Be kind.\n2;Be rude.", "takes one persona"),
    ],
)
def test_a_mistyped_path_or_a_table_is_no_persona(text, message):
    saved("You trade.", "personas/trader")
    saved("name,persona\na,Be kind.\nb,Be rude.", "all.txt")
    for name in ("all.csv", "all.json", "all.jsonl"):
        write_rows(Path(name), [{"persona": "Be kind."}, {"persona": "Be rude."}])
    with pytest.raises(InputError, match=message):
        persona(text)


@pytest.mark.parametrize(
    "text",
    [
        *("pirate", "You are a teacher/mentor", "Answer yes/no.", "/no_think", "~ Be calm ~"),
        *("你是一位老师/医生。", "你是老师/医生", "You love Node.js", "A/B tester at a bank"),
        *("Follow the rules in README.md", '{"name": "Ann", "age": 30}', "x" * 5000),
        "Kind, calm\nOld, wise\nSlow, sure",
    ],
    ids=lambda text: text[:30],
)
def test_a_real_persona_passes(text):
    assert persona(text) == text
    assert persona(str(saved(text, "persona"))) == text


def test_xlsx_keeps_a_long_id():
    write_rows(Path("t.xlsx"), [{"id": 1234567890123456789, "n": 123456789012345}])
    (row,) = read_rows(Path("t.xlsx"), ["id"])
    assert row.original == {"id": "1234567890123456789", "n": 123456789012345}


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("donor.agents=200", "donor.agents is 200, but must be less than or equal to 100."),
        ("donor.runs=few", "donor.runs is 'few', but must be a valid integer."),
        ("donor.talk=maybe", "donor.talk is 'maybe', but must be a valid boolean."),
        ("donor.nudge=3", "donor.nudge is 3, but must be a valid string (put a text in quotes)."),
        (
            "donor.replacement=all",
            "donor.replacement is 'all', but must be a valid dictionary or be 'survivors'.",
        ),
        (
            "donor.replacement={x: a}",
            "donor.replacement.x is 'a', but must be a valid integer.",
        ),
        (
            "dictator.stakes=[5, 0]",
            "entry 2 of dictator.stakes is 0, but must be greater than or equal to 1.",
        ),
        ("dictator.stakes=[]", "dictator.stakes is empty, but must have at least 1 item."),
    ],
)
def test_a_wrong_parameter_is_explained(assignment, message):
    with pytest.raises(InputError) as refusal:
        config(assignment)
    assert str(refusal.value) == message


def test_a_wrong_setting_is_named_as_it_was_typed():
    with pytest.raises(InputError, match=r"^--max-tokens is 0, but must be greater than 0\.$"):
        RunSettings.from_flags({"model": "m", "max_tokens": 0})
    with pytest.raises(InputError, match=r"^model is 3, but must be a valid string or be callable"):
        RunSettings.checked(model=3)
    with pytest.raises(
        InputError, match=r"^config is 3, but must be a valid path or be a valid dictionary"
    ):
        RunSettings.checked(model="m", config=3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_powershell_saves_them(tmp_path, encoding):
    def read(name, text):
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return read_yaml_mapping(tmp_path / name)

    assert read("a.yaml", "name: Zoë 😀\nruns: 2 # few\n") == {"name": "Zoë 😀", "runs": 2}
    assert read("a.json", '{\n\t"name": "Zoë 😀"\n}\n') == {"name": "Zoë 😀"}
    with pytest.raises(InputError, match="line 3: a # would cut"):
        read("a.yaml", "name: Zoë 😀\nruns: 2\npersona: You play at table #3\n")
