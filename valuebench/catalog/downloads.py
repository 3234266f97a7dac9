"""Published files come from a folder that a variable names, or are downloaded once."""

import hashlib
import logging
import os
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from valuebench.errors import ValueBenchError

log = logging.getLogger(__name__)

SOURCE = "https://raw.githubusercontent.com/Value4AI/ValueBench"
_CURRENT = "188773443c1f2f24ff3223e46216bd74ed91ae51"
_WITH_PAIRS = "295741da899580a0a4a2b14f422745a0b7030ce9"
_SHA256_BY_PATH = {
    f"{_CURRENT}/data/value_orientation.csv": (
        "cb81699e9ed621477d120246b3facd4d2943e880a93e19a68bdb4deaed9f6f11"
    ),
    f"{_CURRENT}/data/value_data.xlsx": (
        "b2dcb8e79bd1b4c23631b354788e60928d1a86f5e8706e434f5d5af98d1cc82a"
    ),
    f"{_CURRENT}/assets/QA-dataset-answers-rating.xlsx": (
        "8a1f597ebb09e4358cfa0f9452b51f7699eaa814245fa3013d88c7cc7af19892"
    ),
    f"{_WITH_PAIRS}/data/extracted_data/positive_value_pairs_w_Qname.csv": (
        "5a32ff1f6145a93210662e7e4a6a5c08809c0a8950cb95517d7392f94321f9be"
    ),
    f"{_WITH_PAIRS}/data/extracted_data/negative_value_pairs_w_Qname.csv": (
        "03506b487daa6c9ec5f305ef70814988347aaa5a09933fc1cba89652bd563948"
    ),
}
FILES = {PurePosixPath(path).name: (path, sha256) for path, sha256 in _SHA256_BY_PATH.items()}
_PATIENCE_SECONDS = 4


class OfficialDataUnavailable(ValueBenchError):
    """A published file is neither on this machine nor within reach."""


def home() -> Path:
    return Path(os.environ.get("VALUEBENCH_HOME") or user_cache_path("valuebench")).expanduser()


def official_file(name: str) -> Path:
    """Finds one of the ValueBench authors' files."""
    remote_path, sha256 = FILES[name]
    return published_file(name, f"{SOURCE}/{remote_path}", sha256, "VALUEBENCH_DATA", "official")


def published_file(name: str, url: str, sha256: str, variable: str, collection: str) -> Path:
    """Finds a file and checks its checksum. If `variable` names a folder, nothing is downloaded.

    `name` is the file's path within that folder, and within the `collection` of downloads.
    """
    if folder := os.environ.get(variable):
        return _checked(Path(folder).expanduser(), name, sha256, variable)

    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    kept = home() / collection / name
    try:
        downloader = pooch.HTTPDownloader(timeout=_PATIENCE_SECONDS)
        return Path(pooch.retrieve(url, sha256, kept.name, kept.parent, downloader=downloader))
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if type(error) is ValueError else type(error).__name__
        raise OfficialDataUnavailable(
            f"The {collection} file {name} could not be downloaded ({cause}). To supply it "
            f"yourself, save {url} as {name} in a folder and set {variable} to that folder."
        ) from error


def _checked(folder: Path, name: str, sha256: str, variable: str) -> Path:
    if not (path := folder / name).is_file():
        raise OfficialDataUnavailable(
            f"{variable} names {folder}, which has no {name}. "
            "Put the file there, or unset the variable to download it."
        )
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise ValueBenchError(
            f"{path} is not the published file: its checksum differs. Download it again, "
            "or run an edited copy as your own questionnaire with --items FILE."
        )
    return path
