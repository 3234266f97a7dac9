"""Checkpoints on the Hugging Face Hub. What is in the cache is used without asking the network."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huggingface_hub import errors, hf_hub_download, snapshot_download, try_to_load_from_cache
from huggingface_hub.utils.tqdm import disable_progress_bars

from valuebench.errors import InputError, RunStopped
from valuebench.models.local import files

log = logging.getLogger(__name__)


def find_snapshot(repo: str, revision: str | None) -> Path:
    """Finds the cache's folder for the model, which its commit names. No weights are fetched."""
    with _explained(repo):
        for config, weights in (
            (files.ADAPTER_CONFIG, files.ADAPTER_WEIGHTS),
            (files.CONFIG, files.MODEL_WEIGHTS),
        ):
            cached = try_to_load_from_cache(repo, config, revision=revision)
            if isinstance(cached, str) and files.weight_files(Path(cached).parent, weights):
                return Path(cached).parent
        return _download_settings(repo, revision)


def download(repo: str, snapshot: Path, choices: tuple[str, ...]) -> None:
    """Complete a snapshot, with the first choice of weights that the repository has."""
    with _explained(repo):
        _download_settings(repo, snapshot.name)
        if files.weight_files(snapshot, choices):
            return
        log.warning("Downloading the weights of %s.", repo)
        for weights in choices:
            with suppress(errors.RemoteEntryNotFoundError):
                # One by one: Python would wait for a pool of downloads after Ctrl-C.
                for shard in files.shards(snapshot, weights):
                    hf_hub_download(repo, shard, revision=snapshot.name)
                return


def _download_settings(repo: str, revision: str | None) -> Path:
    return Path(snapshot_download(repo, revision=revision, allow_patterns=list(files.SETTINGS)))


@contextmanager
def _explained(repo: str) -> Iterator[None]:
    disable_progress_bars()
    try:
        yield
    except errors.HFValidationError as error:
        raise InputError(f"{repo} is neither a folder nor a name such as ORG/NAME.") from error
    except errors.GatedRepoError as error:
        raise RunStopped(
            f"{repo} is gated. Accept its terms on the Hugging Face Hub, then run `hf auth login`."
        ) from error
    except errors.RepositoryNotFoundError as error:
        raise RunStopped(
            f"{repo} is neither a folder nor a model on the Hugging Face Hub. Check the name; "
            "for a private model, run `hf auth login`."
        ) from error
    except errors.RevisionNotFoundError as error:
        raise RunStopped(f"{repo} has no such revision. Check what follows the @.") from error
    except Exception as error:
        # The client lets through the errors of its transports, which differ between versions.
        cause = str(error).strip().partition("\n")[0]
        raise RunStopped(
            f"{repo} is not a folder, and cannot be fetched from the Hugging Face Hub ({cause}). "
            "Check the name, the network and the free disk space."
        ) from error
