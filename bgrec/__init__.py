import os

# Before numpy loads. The engine has thread pools of its own, and BLAS's threads would only spin beside them.
for _variable in ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]:
    os.environ.setdefault(_variable, "1")
