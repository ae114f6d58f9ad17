"""Text as vectors, from a small model that runs in this process."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from dealwright.contracts.problems import Unavailable
from dealwright.runtime.cache import cache_folder
from dealwright.runtime.context import Context

if TYPE_CHECKING:
    from fastembed import TextEmbedding

Vector = NDArray[np.float32]
Result = TypeVar("Result")

DIMENSIONS = 384
_MINI_LM = "Xenova/all-MiniLM-L6-v2"
_READ_CHARACTERS = 2000  # The model reads 128 tokens or so, and tokenising the rest is waste.

# The services in one process share the model, and the texts that it has read or is reading.
_threads = ThreadPoolExecutor(2, "embeddings")
_jobs: LRUCache[tuple[object, ...], Future[Any]] = LRUCache(4096)


async def embed(context: Context, texts: Sequence[str]) -> list[Vector]:
    """Unit vectors, so that a dot product is the cosine."""
    return await embed_by(context.settings.embedding_model, texts)


async def embed_by(name: str, texts: Sequence[str]) -> list[Vector]:
    model = await _result(_job(_load_model, name))
    jobs = [_job(_vector, model, text[:_READ_CHARACTERS]) for text in texts]
    return [await _result(job) for job in jobs]


async def warm_up(context: Context) -> None:
    """A service's task: load the model before the first lead needs it."""
    await embed(context, ["hello"])


def _job(function: Callable[..., Result], *arguments: object) -> Future[Result]:
    """Starts the call, unless the same one is running or has succeeded."""
    key = (function, *arguments)
    job = _jobs.get(key)
    if job is None or (job.done() and job.exception()):
        job = _jobs[key] = _threads.submit(function, *arguments)
    return job


async def _result(job: Future[Result]) -> Result:
    """A caller who is cancelled must not cancel the job for the others."""
    return job.result() if job.done() else await asyncio.shield(asyncio.wrap_future(job))


def _vector(model: "TextEmbedding", text: str) -> Vector:
    """One text at a time: a quantised model's output depends on its batch, and a plan must not."""
    [vector] = model.embed([text])
    return np.asarray(vector / np.linalg.norm(vector), np.float32)


@cache
def _load_model(name: str) -> "TextEmbedding":
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if all(known["model"] != _MINI_LM for known in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(
            _MINI_LM,
            PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=_MINI_LM),
            dim=DIMENSIONS,
            model_file="onnx/model_quantized.onnx",
        )
    try:
        return TextEmbedding(name, str(cache_folder() / "models"), threads=1)
    except Exception as error:
        raise Unavailable(
            f"The embedding model {name} could not be loaded: {error} Allow access to "
            "huggingface.co, set HF_ENDPOINT to a mirror, or set DEALWRIGHT_EMBEDDING_MODEL."
        ) from error
