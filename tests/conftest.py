"""Settings that keep the many child processes and the long run cheap."""

import gc
import os
import shutil
from pathlib import Path

# Otherwise each child would compile the package afresh, and numpy would start a thread for every core.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A save waits for the disk at every decision, so temporary folders go in memory where there is room.
if (memory := Path("/dev/shm")).is_dir() and os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 2**31:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(memory))
# At the usual thresholds, a sixth of the time goes on looking for cycles among the libraries and the games' caches.
gc.set_threshold(50_000, 20, 20)


def pytest_collection_finish():
    """All that has been imported lasts to the end, so the collector need not look at it again."""
    gc.freeze()
