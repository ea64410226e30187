"""What the columns of X can make: a constant, or the columns of a smaller model."""

from dataclasses import replace

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.model.data.sample import Sample
from lecturelib.model.solver.decomposition import factorise, find_centring

OUTSIDE = 1e-6  # a unit column further than this from a model's space is not in it


def spans_constant(sample: Sample) -> bool:
    """Whether some combination of the columns is all ones, as the shares of a mixture are."""
    if sample.intercept.any():
        return True
    ones = replace(sample, y=np.ones(len(sample.y)), outcome="")
    centring = find_centring(ones)
    return bool(centring.constant.any()) or bool(factorise(ones, centring).dependent[-1])


def is_inside(smaller: Sample, larger: Sample) -> bool:
    """Whether each column of the smaller X is a combination of the larger one's."""
    if _shared_columns(smaller, larger):
        return True
    Q, small_Q = _orthonormal(larger)[0], _orthonormal(smaller)[0]
    return bool(np.linalg.norm(small_Q - Q @ (Q.T @ small_Q)) <= OUTSIDE)


def restrictions(larger: Sample, smaller: Sample) -> Array:
    """Contrasts that are all zero just when the larger model is the smaller one inside it."""
    if _shared_columns(smaller, larger):
        return np.eye(len(larger.names))[~np.isin(larger.names, smaller.names)]
    (Q, R), small_Q = _orthonormal(larger), _orthonormal(smaller)[0]
    return np.linalg.qr(Q.T @ small_Q, mode="complete")[0][:, small_Q.shape[1] :].T @ R


def _shared_columns(smaller: Sample, larger: Sample) -> bool:
    known = dict(zip(larger.names, larger.X.T, strict=True))
    own = zip(smaller.names, smaller.X.T, strict=True)
    return all(name in known and np.array_equal(column, known[name]) for name, column in own)


def _orthonormal(sample: Sample) -> tuple[Array, Array]:
    """Q and R with QR = X, found from the centred columns."""
    centring = find_centring(sample)
    Q, R = np.linalg.qr(centring.centre(sample.X))
    return Q, centring.uncentre_r(R)
