import bgrec  # noqa: F401  Before any benchmark loads numpy, so that it has the site's threads.
