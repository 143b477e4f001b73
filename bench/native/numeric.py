"""numpy, statsmodels, scikit-learn and faiss. See measure.py for the form of a peer."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

ITERATIONS = 30

warnings.simplefilter("ignore")


def numpy_polyfit(x, y, degree, probes):
    return lambda: np.polyfit(x, y, degree), lambda fit: np.polyval(fit, probes)


def numpy_polyval(x, y, degree, **_):
    fit = np.polyfit(x, y, degree)
    return lambda: np.polyval(fit, x), lambda values: values[:100]


def numpy_coefficients(x, y, degree, intercept, **_):
    if intercept:
        return lambda: np.polyfit(x, y, degree), lambda fit: fit[::-1]
    powers = list(range(1, degree + 1))
    return lambda: np.polynomial.polynomial.polyfit(x, y, powers), lambda fit: fit[1:]


def statsmodels_wls(x, y, degree, probes, weights, intercept):
    from statsmodels.api import WLS

    def design(values):
        return np.vander(values, degree + 1, increasing=True)[:, 0 if intercept else 1 :]

    def call():
        fit = WLS(y, design(x), weights).fit()
        prediction = fit.get_prediction(design(probes), weights=1.0)
        bands = [prediction.conf_int(obs=obs).T.ravel() for obs in (False, True)]
        # R counts the variance as one more parameter.
        criteria = [fit.aic + 2, fit.bic + np.log(len(x))]
        summary = [fit.rsquared, fit.rsquared_adj, fit.ssr, np.sqrt(fit.scale), *criteria]
        return np.concatenate([fit.params, fit.bse, fit.pvalues, summary, *bands])

    return call, lambda numbers: numbers


def lloyd(algorithm, data, columns, k):
    points = data.reshape(-1, columns)
    model = KMeans(k, init=points[:k], n_init=1, max_iter=ITERATIONS, tol=0, algorithm=algorithm)
    return lambda: model.fit(points), lambda fit: fit.cluster_centers_.ravel()


def sklearn_lloyd(**fields):
    return lloyd("lloyd", **fields)


def sklearn_elkan(**fields):
    return lloyd("elkan", **fields)


def faiss_lloyd(data, columns, k):
    import faiss

    points = data.reshape(-1, columns)

    def call():
        model = faiss.Kmeans(columns, k, niter=ITERATIONS, max_points_per_centroid=len(points))
        model.train(points, init_centroids=points[:k])
        return model.centroids, model.assign(points)

    return call, lambda found: found[0].ravel()


def sklearn_default(data, columns, k, tenStarts):
    points = data.reshape(-1, columns)

    def answer(fit):
        ten = [KMeans(k, n_init=10, random_state=0).fit(points).inertia_] if tenStarts else []
        return [fit.inertia_, *ten]

    return lambda: KMeans(k, random_state=0).fit(points), answer


def sklearn_predict(data, columns, k, centers):
    model = KMeans(k, init=np.array(centers), n_init=1).fit(centers)
    return lambda: model.predict(data.reshape(-1, columns)), lambda labels: labels[:1000]


def sklearn_choose_k(data, columns, **_):
    """The usual loop: each k from 2 to 10, scored on a sample."""
    points = data.reshape(-1, columns)

    def score(k):
        labels = KMeans(k, random_state=0).fit(points).labels_
        return silhouette_score(points, labels, sample_size=3000, random_state=0)

    return lambda: max(range(2, 11), key=score), lambda k: [k]


def sklearn_silhouette(data, columns, labels, **_):
    return lambda: silhouette_score(data.reshape(-1, columns), labels), lambda score: [score]


def numpy_eig(data, n):
    return lambda: np.linalg.eig(data.reshape(-1, n, n)), lambda found: found[0].real.max(axis=1)


def numpy_power(data, n):
    """Batched power iteration that squares the matrices, the fastest form found for numpy."""
    matrices = data.reshape(-1, n, n)

    def call():
        power = matrices
        while True:
            for _ in range(3):
                power = power @ power
            power /= power[:, :1, :1].copy()
            weights = np.einsum("mij->mi", power)
            ratios = np.einsum("mij,mj->mi", matrices, weights) / weights
            if np.abs(ratios / ratios[:, :1] - 1).max() < 1e-10:
                return ratios[:, 0], weights / np.einsum("mi->m", weights)[:, None]

    return call, lambda found: found[0]
