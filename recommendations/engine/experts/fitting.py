"""Fitting the regressors. Only training imports this, because scikit-learn is slow to load."""

import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import ElasticNetCV
from sklearn.neural_network import MLPRegressor
from sklearn.svm import LinearSVR

from recommendations.engine.arrays import Floats
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.regressor import Components, Machine, Network, Regressor, Scaling, Start
from recommendations.engine.traits import KINDS

SEED = 0
COMPONENTS = 8
HIDDEN = 24
# The kernel is approximated on this many pairs, so that a page takes no longer as ratings pile up.
CENTRES = 200
_DESCRIBING = [KINDS.index(kind) for kind in ("mechanic", "category", "type")]


def fit_start(pairs: Pairs, strengths: Floats) -> Start:
    """The slope cannot be negative: that would no longer be the default's order."""
    fit = least_squares(lambda line: Start(*line).predict(pairs) - strengths, [0.1, 0], bounds=([0, -np.inf], np.inf))
    return Start(*fit.x.tolist())


def fit_linear(pairs: Pairs, strengths: Floats) -> Regressor:
    start, scaling = fit_start(pairs, strengths), Scaling.of(pairs.features)
    net = ElasticNetCV(l1_ratio=0.8, alphas=15, eps=0.01, cv=4, tol=1e-3)
    _fit(net, scaling.apply(pairs.features), strengths - start.predict(pairs))
    return Regressor(start, scaling, net.coef_.astype(np.float32), float(net.intercept_))


def with_network(linear: Regressor, pairs: Pairs, strengths: Floats) -> Regressor:
    components = fit_components(pairs.catalogue)
    perceptron = MLPRegressor(hidden_layer_sizes=[HIDDEN], solver="lbfgs", alpha=1, max_iter=80, random_state=SEED)
    _fit(perceptron, components.beside(pairs, linear.inputs(pairs)), strengths - linear.linear(pairs))
    return replace(linear, network=export_network(components, perceptron))


def with_machine(linear: Regressor, pairs: Pairs, strengths: Floats) -> Regressor:
    kernel = Nystroem(gamma=1, n_components=min(CENTRES, len(pairs)), random_state=SEED)
    svr = LinearSVR(C=0.3, epsilon=0.03, loss="squared_epsilon_insensitive", dual=False)
    _fit(svr, kernel.fit_transform(linear.inputs(pairs).astype(float)), strengths - linear.linear(pairs))
    return replace(linear, machine=export_machine(kernel, svr))


KINDS_OF_MODEL: dict[str, Callable[[Regressor, Pairs, Floats], Regressor]] = {
    "Linear model": lambda linear, pairs, strengths: linear,
    "Neural network": with_network,
    "Support vector machine": with_machine,
}


def fit_components(catalogue: Catalogue) -> Components:
    """On the well-known games, whose attributes are the most complete."""
    games = catalogue.well_known
    tags, axes = catalogue.facts.tags[games], catalogue.scales.axes[:, games].T
    used = np.unique(tags.indices)
    used = used[np.isin(catalogue.tag_kinds[used], _DESCRIBING)]
    attributes = np.hstack([axes, tags[:, used].toarray()])
    pca = PCA(min(COMPONENTS, *attributes.shape), svd_solver="covariance_eigh")
    with np.errstate(invalid="ignore", divide="ignore"):  # A catalogue of bare titles has no variance.
        pca.fit(attributes)
    loadings = pca.components_.T.astype(np.float32) / COMPONENTS**0.5
    of_tags = np.zeros((tags.shape[1], loadings.shape[1]), np.float32)
    of_tags[used] = loadings[axes.shape[1] :]
    return Components(loadings[: axes.shape[1]], of_tags, -pca.mean_.astype(np.float32) @ loadings)


def export_network(components: Components, perceptron: MLPRegressor) -> Network:
    (hidden, output), (hidden_bias, bias) = perceptron.coefs_, perceptron.intercepts_
    return Network(components, hidden, hidden_bias, output[:, 0], float(bias[0]))


def export_machine(kernel: Nystroem, svr: LinearSVR) -> Machine:
    return Machine(kernel.components_, kernel.normalization_.T @ svr.coef_, float(svr.intercept_[0]))


def _fit(estimator: ElasticNetCV | MLPRegressor | LinearSVR, inputs: Floats, targets: Floats) -> None:
    with warnings.catch_warnings():
        # Stopping early is wanted, and cross-validation judges the result.
        warnings.simplefilter("ignore", ConvergenceWarning)
        estimator.fit(inputs.astype(float), targets.astype(float))
