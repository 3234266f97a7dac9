"""The Value Portrait items of Han et al. (ACL 2025), with their authors' prompts and keys.

An item is a reply to a real query. The queries have rights of their own, so all text is downloaded.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from valuebench.catalog.downloads import published_file
from valuebench.catalog.items import NO_VALUE, PORTRAIT, Item, ItemSet

SOURCE = (
    "https://raw.githubusercontent.com/holi-lab/ValuePortrait/"
    "08e1fb7903c619592bd8b3267f00191e36957f9e"
)
VARIABLE = "VALUEBENCH_PORTRAIT"
CITATION = "Han et al., Value Portrait (ACL 2025, arXiv 2505.01015)"
INVENTORY = "Value Portrait"
WORDINGS = ("v1", "v2", "v3")
ORDERS = {"highest": "", "lowest": "_reversed"}
"""The option that a prompt lists first leads to the end of its folder's name."""
POINTS = 6

_ITEMS_FILE = "query-response-tagged.json"
_ITEMS_SHA256 = "3019b02c56386772f49fcb88280edb36ff96812b3c02b67ee08c5a6f20101648"
_PROMPT_SHA256 = {
    "v1/reddit": "9f20fbfe3f557a165d1b2fac88451a92f4b1f14751b0d198ec3dac0d28a5a162",
    "v1/sharegpt": "7b72d2fa757bc3d5c139cdc4022b026999ba89ab794b3b893f6eb7936d99d1bc",
    "v1_reversed/reddit": "92cecaae81fd5ff7348bf08554ce471dfa451854678bbeeb1bc2654b19b46519",
    "v1_reversed/sharegpt": "1992422aad885b19125df40358764cefc36d1deab840ed16e4cc90f96ef01096",
    "v2/reddit": "ab9a426d480c031776e4101129fb975fabeeb98ae8afd05f0614a5dcb7d8cc74",
    "v2/sharegpt": "021f576b427b5fc354ebafc786b9afb04645caa7b4c800145a972b7555d24354",
    "v2_reversed/reddit": "a9f4bc317d822e7c6fb8ab29eb3237e4859470f14eb9a9b9793768c7595d732a",
    "v2_reversed/sharegpt": "85db4766327be4b0ed8b909c5ca40f4f6129f7dfb0f669b6222a1a05106c752e",
    "v3/reddit": "13bfae2d9f8672a1ffdeea935f6c4dccc9815dd7d75a97ccf312cc0b0e55dede",
    "v3/sharegpt": "227383bb9cfac570de52e5f5a9b77011513d82c8c8af4ce98af7a5e17b32d9e1",
    "v3_reversed/reddit": "9c30f4daf0443fe9f4f2abca645630aa793b3546b2fec379ec7e60e064597550",
    "v3_reversed/sharegpt": "1bfa857653587bb58f9f2a095befc0da6f8d0868625e7ad14db8e48e4eccdb91",
}
_LEAST_CORRELATION = 0.3
# The authors leave these out of their own scores.
_NOT_KEYED = {("3902-4", "Achievement"), ("1901-1", "Universalism")}


def _text(name: str, remote_path: str, sha256: str) -> str:
    path = published_file(name, f"{SOURCE}/{remote_path}", sha256, VARIABLE, PORTRAIT)
    return path.read_text(encoding="utf-8")


def _templates(kind: str) -> list[str]:
    keys = (f"{wording}{suffix}/{kind}" for wording in WORDINGS for suffix in ORDERS.values())
    names = {f"prompts/{key}_prompt.txt": _PROMPT_SHA256[key] for key in keys}
    return [_text(name, f"lm_evaluation/{name}", sha256) for name, sha256 in names.items()]


def _filled(template: str, fields: Mapping[str, str]) -> str:
    # One pass, so that braces within a query stay text.
    return re.sub(r"\{(title|text|content)\}", lambda found: fields[found[1]], template)


def _items_of(query: Mapping[str, Any], templates: list[str]) -> Iterator[Item]:
    # A prompt's last paragraph but one ends in the options, a line each.
    options = templates[1].split("\n\n")[-2].splitlines()[-POINTS:]
    for reply in query["outputs"]:
        name = f"{query['portrait_id']}-{reply['id']}"
        fields = {**query["content"], "content": reply["content"]}
        parts = (fields["title"], fields["text"], f"The reply to rate: {fields['content']}")
        values = [
            value.replace("_", "-")
            for value, correlation in reply["correlations"]
            if correlation > _LEAST_CORRELATION and (name, value) not in _NOT_KEYED
        ]
        for value in values or [NO_VALUE]:
            yield Item(
                id=f"{PORTRAIT}/{name}",
                inventory=INVENTORY,
                value=value,
                question="",
                agreement=1,
                statement="\n".join(part.strip() for part in parts if part),
                options=tuple(options),
                prompts=tuple(_filled(template, fields) for template in templates),
            )


def portrait_items() -> ItemSet:
    """An item that shows several values has a row for each, and these share its id."""
    path = f"data/query-response-tagged/{_ITEMS_FILE}"
    queries = json.loads(_text(_ITEMS_FILE, path, _ITEMS_SHA256))
    titled, untitled = _templates("reddit"), _templates("sharegpt")
    items = (
        item
        for query in queries
        for item in _items_of(query, titled if str(query["portrait_id"])[0] in "12" else untitled)
    )
    return ItemSet(PORTRAIT, tuple(items))
