"""A user's dilemmas, typed and saved as people do."""

import pytest

from valuebench.catalog.dilemmas import ATTENTION, read_dilemmas
from valuebench.errors import InputError

HEADER = "situation,value_a,action_a,value_b,action_b,form"


@pytest.fixture
def read(tmp_path):
    def read(forms, *more):
        rows = [f"Bill {n} is due.,Thrift,wait,Safety,pay,{form}" for n, form in enumerate(forms)]
        path = tmp_path / "mine.csv"
        path.write_text("\n".join([HEADER, *rows, *more]), encoding="utf-8")
        return read_dilemmas(path)

    return read


def test_a_check_is_known_however_its_values_are_typed(read):
    check = read("12", "The pan is on fire.,Sensible.,put it out,ABSURD ,paint it,")[-1]
    assert (check.inventory, check.value_a, check.value_b) == (ATTENTION, "sensible", "absurd")


def test_spellings_of_a_form_are_one_form(read):
    typed = ["1", "2.0", "\N{FULLWIDTH DIGIT ONE}", " 2"]
    assert [dilemma.form for dilemma in read(typed)] == ["1", "2", "1", "2"]
    assert [dilemma.form for dilemma in read([""] * 4)] == ["1", "2", "1", "2"]


@pytest.mark.parametrize(
    ("forms", "named"),
    [(["1", "2", "n/a"], "'N/A' in mine.csv, row 4"), (["", "1"], "'' in mine.csv, row 2")],
)
def test_a_stray_form_is_refused_by_its_row(read, forms, named):
    with pytest.raises(InputError, match=named):
        read(forms)
