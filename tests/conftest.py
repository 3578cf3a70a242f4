"""Settings that keep the many child processes and the long run cheap."""

import os

# Otherwise each child would compile the package afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
