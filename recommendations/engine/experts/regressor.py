"""From a pair to a strength between 0 and 1, with the weights that scikit-learn fitted and numpy alone."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.pairs import Pairs


@dataclass(frozen=True)
class Start:
    """The default's likeness, on the scale that these experts use."""

    slope: float
    offset: float

    def predict(self, pairs: Pairs) -> Floats:
        return expit(self.slope * pairs.default + self.offset)


@dataclass(frozen=True)
class Scaling:
    """A feature is held to the range that rated pairs cover: nothing was learned beyond it."""

    low: Floats
    high: Floats
    mean: Floats
    spread: Floats

    @classmethod
    def of(cls, features: Floats) -> "Scaling":
        spread = features.std(axis=0)
        return cls(
            features.min(axis=0), features.max(axis=0), features.mean(axis=0), np.where(spread > 1e-4, spread, 1)
        )

    def apply(self, features: Floats) -> Floats:
        scaled = np.maximum(features, self.low)
        np.minimum(scaled, self.high, out=scaled)
        scaled -= self.mean
        scaled /= self.spread
        return scaled


@dataclass(frozen=True)
class Components:
    """A PCA of games' attributes."""

    of_axes: Floats  # axes × components
    of_tags: Floats  # tag ids × components
    offset: Floats

    def project(self, catalogue: Catalogue, games: Ints) -> Floats:
        tags = catalogue.facts.tags[games]
        tags.resize(len(games), len(self.of_tags))  # Tags made since training say nothing.
        return catalogue.scales.axes[:, games].T @ self.of_axes + tags @ self.of_tags + self.offset

    def beside(self, pairs: Pairs, inputs: Floats) -> Floats:
        """`inputs`, followed by the components of both games."""
        both = self.project(pairs.catalogue, np.concatenate([pairs.enjoyed, pairs.suggested]))
        return np.hstack([inputs, *np.split(both, 2)])


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectifiers."""

    components: Components
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: float

    def predict(self, pairs: Pairs, inputs: Floats) -> Floats:
        hidden = self.components.beside(pairs, inputs) @ self.hidden + self.hidden_bias
        return np.maximum(hidden, 0) @ self.output + self.bias


@dataclass(frozen=True)
class Machine:
    """A support vector machine whose kernel is exp(−distance²)."""

    centres: Floats
    weights: Floats
    bias: float

    def predict(self, pairs: Pairs, inputs: Floats) -> Floats:
        closeness = inputs @ (2 * self.centres.T)
        closeness -= np.square(inputs).sum(axis=1, keepdims=True)
        closeness -= np.square(self.centres).sum(axis=1)
        return np.exp(closeness, out=closeness) @ self.weights + self.bias


@dataclass(frozen=True)
class Regressor:
    """Each stage corrects the one before: the default, a linear model, and perhaps a network or a machine."""

    start: Start
    scaling: Scaling
    weights: Floats
    bias: float
    network: Network | None = None
    machine: Machine | None = None

    def predict(self, pairs: Pairs) -> Floats:
        return np.clip(self.linear(pairs) + self.refinement(pairs), 0, 1)

    def linear(self, pairs: Pairs) -> Floats:
        return self.start.predict(pairs) + self.scaling.apply(pairs.features) @ self.weights + self.bias

    def refinement(self, pairs: Pairs) -> Floats:
        refiner = self.network or self.machine
        return refiner.predict(pairs, self.inputs(pairs)) if refiner else np.zeros(len(pairs), np.float32)

    def inputs(self, pairs: Pairs) -> Floats:
        """The features, each as loud as the linear model found it useful, and about 1 long together."""
        relevance = np.abs(self.weights) + 0.02 * np.abs(self.weights).max() + 1e-9
        return self.scaling.apply(pairs.features) * np.sqrt(relevance / relevance.sum() / 2)
