"""The coefficients that ship, fitted on BoardGameGeek's data by benchmarks/fit_defaults.py."""

import json
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from recommendations.engine.arrays import Floats

FILE = files("recommendations.engine") / "defaults.json"

# Models work in log odds. Ten points make a game e times as likely to be a favourite.
POINTS = 10


def default_weights(model: str, features: Sequence[str]) -> Floats:
    fitted = json.loads(FILE.read_text())[model]
    return np.array([fitted[feature] for feature in features], np.float32)
