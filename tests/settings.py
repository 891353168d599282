import os
import tempfile

os.environ["BGREC_HOME"] = tempfile.mkdtemp(prefix="bgrec-tests-")

from bgrec.settings import *  # noqa: F403
