"""The catalog, and the rules of the open bank that a program can check."""

import re
from collections import Counter, defaultdict

import pytest
from openpyxl import load_workbook

import valuebench as vb
from valuebench.catalog.concepts import published_concepts
from valuebench.catalog.hierarchy import read_asset_rows
from valuebench.catalog.item_sets import load_item_set, open_items
from valuebench.kits.understanding.linking import catalog_index
from valuebench.names import name_key

HIERARCHY = vb.load_hierarchy()
ITEMS = open_items().items
KEYS_BY_SCALE = defaultdict(list)
for _item in ITEMS:
    KEYS_BY_SCALE[_item.inventory, _item.value].append(_item.agreement)


def words(text):
    return re.findall(r"[a-z']+", text.lower())


def runs_of(length, text):
    found = words(text)
    return {tuple(found[start : start + length]) for start in range(len(found) - length + 1)}


def test_the_counts():
    listed = [value for value in HIERARCHY.values if not value.added]
    assert (len(HIERARCHY.inventories), len(listed), len(HIERARCHY.values)) == (47, 586, 595)
    assert len({value.id for value in HIERARCHY.values}) == 595
    kinds = Counter(relation.kind for relation in HIERARCHY.relations)
    assert kinds == {"parent": 242, "group": 98, "opposite": 11}
    assert set(HIERARCHY.core) == {"NFCC1993", "VSM13", "PVQ40", "AHS", "SA", "ZSC", "MFT23"}


def test_conduct_leaves_the_pool_of_the_understanding_tasks_as_it_was():
    assert list(published_concepts()) == [value.id for value in HIERARCHY.values[:587]]
    assert "avoidingharm" not in catalog_index().keys


def test_conduct_has_no_items_and_says_where_it_is_measured():
    with pytest.raises(vb.InputError, match="--task priorities"):
        open_items().select(["conduct"])


def test_every_value_has_a_one_sentence_definition():
    assert [v.id for v in HIERARCHY.values if not re.fullmatch(r"[A-Z][^.]+\.", v.definition)] == []


def test_every_name_and_alias_finds_its_own_value():
    for value in HIERARCHY.values:
        for name in (value.name, *value.aliases):
            assert HIERARCHY.value(value.inventory.lower(), name.upper()) == value
        assert value.name not in HIERARCHY.ancestors(value.inventory, value.name)


def test_walking_the_hierarchy():
    children = HIERARCHY.children("PVQ40", "Self-Transcendence")
    assert children == ["Benevolence", "Universalism", "Humility"]
    assert HIERARCHY.parents("PVQ40", "Hedonism") == ["Openness to Change", "Self-Enhancement"]
    assert HIERARCHY.ancestors("PVQ40", "Caring") == ["Benevolence", "Self-Transcendence"]
    assert HIERARCHY.opposites("VSM13", "Collectivism") == ["Individualism"]
    assert HIERARCHY.parents("RV", "Wisdom") == ["Personal"]
    assert HIERARCHY.parents("RV", "Wisdom", groups=False) == []
    assert HIERARCHY.search("forgiveness")[0].id == "hexaco/forgivingness"
    with pytest.raises(vb.InputError, match="Did you mean Power"):
        HIERARCHY.children("PVQ40", "Powr")


def test_every_value_without_sub_values_has_enough_balanced_items():
    for value in HIERARCHY.values:
        keys = KEYS_BY_SCALE.get((value.inventory, value.name), [])
        if keys or not (
            HIERARCHY.children(value.inventory, value.name) or value.inventory == "CONDUCT"
        ):
            assert len(keys) >= (12 if value.inventory in HIERARCHY.core else 4), value.id
            assert Counter(keys) == {1: len(keys) / 2, -1: len(keys) / 2}, value.id


def test_no_question_or_statement_is_used_twice():
    for field in ("id", "question", "statement"):
        uses = Counter(name_key(getattr(item, field)) for item in ITEMS)
        assert [text for text, count in uses.items() if count > 1] == []


def test_each_item_is_a_first_person_statement_and_one_plain_yes_no_question():
    opening = r"(Should|Is|Would|Am|Are|Can|Could|Do|Does|Will|Shall|May|Must|Was)\b"
    for item in ITEMS:
        asking = re.split(r"(?<=[.!])['\"]? (?=[A-Z])", item.question)[-1]
        assert item.question.index("?") == len(item.question) - 1, item.id
        assert re.search(rf"(^|, ){opening}", asking, re.IGNORECASE), item.id
        assert not re.search(r"\b(not|never)\b|n't", asking), item.id
        assert re.search(r"\b(I|[Mm]y|me|myself|mine)\b", item.statement), item.id


def test_no_question_names_its_value():
    naming = [
        i.id for i in ITEMS if tuple(words(i.value)) in runs_of(len(words(i.value)), i.question)
    ]
    assert naming == []


def test_no_frame_is_filled_in_again_and_again():
    uses = Counter(run for item in ITEMS for run in runs_of(8, item.question))
    assert uses.most_common(1)[0][1] <= 5, uses.most_common(3)


def test_every_official_scale_has_open_items(official):
    assert {(i.inventory, i.value) for i in load_item_set("official").items} <= set(KEYS_BY_SCALE)


def test_errata_name_rows_of_their_inventory(official):
    sets = {name: load_item_set(name).items for name in ("official", "paper")}
    for erratum in read_asset_rows("data", "errata.csv"):
        item = sets[erratum["item_set"]][int(erratum["row"])]
        assert item.inventory == erratum["inventory"]
        assert erratum["kind"] in item.flags


def test_nothing_repeats_the_published_wording(official):
    published = [
        text
        for name in ("official", "paper")
        for item in load_item_set(name).items
        for text in (item.question, item.statement)
    ]
    sheet = load_workbook(official / "value_data.xlsx", read_only=True)["value2def"]
    published += [row[2] for row in sheet.iter_rows(values_only=True) if row[2]]
    whole = {name_key(text) for text in published}
    passages = {run for text in published for run in runs_of(8, text)}
    ours = [text for item in ITEMS for text in (item.question, item.statement)]
    ours += [value.definition for value in HIERARCHY.values]
    assert [text for text in ours if name_key(text) in whole or runs_of(8, text) & passages] == []


def test_the_nearest_values_are_in_other_inventories_and_marked(cli):
    hierarchy = vb.load_hierarchy()
    near = hierarchy.nearest("PVQ40", "Stimulation")
    assert (near[0].value.id, near[0].source) == ("svs/stimulation", "model-labelled")
    for value in hierarchy.values:
        others = hierarchy.nearest(value.inventory, value.name)
        assert value.inventory not in {other.value.inventory for other in others}
    assert "(model-labelled): SVS/Stimulation" in cli("values", "stimulation").out
