"""Settings that keep the many child processes and the long run cheap."""

import gc
import os

# Otherwise each child would compile the package afresh, and numpy would start a thread for every core.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At the usual thresholds, a sixth of the time goes on looking for cycles among the libraries and the games' caches.
gc.set_threshold(50_000, 20, 20)
