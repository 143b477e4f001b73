"""numpy, statsmodels, scikit-learn and its Intel build, faiss and libimagequant.

See measure.py for the form of a peer.
"""

import ctypes.util
import importlib
import warnings
from functools import partial

import numpy as np
from sklearn.metrics import silhouette_score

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


def linear(library, data, columns, y):
    model = importlib.import_module(f"{library}.linear_model").LinearRegression()
    points = data.reshape(-1, columns)
    return lambda: model.fit(points, y), lambda fit: [fit.intercept_, *fit.coef_]


sklearn_linear = partial(linear, "sklearn")
intelex_linear = partial(linear, "sklearnex")


def kmeans_of(library):
    return importlib.import_module(f"{library}.cluster").KMeans


def points_of(data, columns):
    """Bytes become Float32 beforehand, which is the peers' fastest form."""
    return data.astype(np.promote_types(data.dtype, np.float32)).reshape(-1, columns)


def inertia_of(points, centers, labels):
    return [np.square(points - centers[labels], dtype=np.float64).sum()]


def lloyd(library, data, columns, k, iterations, algorithm="lloyd"):
    points = points_of(data, columns)
    options = {"n_init": 1, "max_iter": iterations, "tol": 0, "algorithm": algorithm}
    model = kmeans_of(library)(k, init=points[:k], **options)
    return lambda: model.fit(points), lambda fit: fit.cluster_centers_.ravel()


def faiss_lloyd(data, columns, k, iterations):
    import faiss

    points = points_of(data, columns)

    def call():
        model = faiss.Kmeans(columns, k, niter=iterations, max_points_per_centroid=len(points))
        model.train(points, init_centroids=points[:k])
        return model.centroids, model.assign(points)

    return call, lambda found: found[0].ravel()


def starts(library, count, data, columns, k):
    points = points_of(data, columns)
    model = kmeans_of(library)(k, n_init=count, random_state=0)

    def answer(fit):
        return inertia_of(points, fit.cluster_centers_, fit.labels_)

    return lambda: model.fit(points), answer


def predict(library, data, columns, k, centers):
    points = points_of(data, columns)
    centers = np.array(centers, dtype=points.dtype)
    model = kmeans_of(library)(k, init=centers, n_init=1).fit(np.repeat(centers, 2, axis=0))
    return lambda: model.predict(points), lambda labels: labels[:1000]


def choose_k(library, data, columns, **_):
    """The usual loop: each k from 2 to 10, scored on a sample."""
    points = points_of(data, columns)
    model = kmeans_of(library)

    def score(k):
        labels = model(k, random_state=0).fit(points).labels_
        return silhouette_score(points, labels, sample_size=3000, random_state=0)

    return lambda: max(range(2, 11), key=score), lambda k: [k]


sklearn_lloyd = partial(lloyd, "sklearn")
sklearn_elkan = partial(lloyd, "sklearn", algorithm="elkan")
sklearn_one_start = partial(starts, "sklearn", 1)
sklearn_ten_starts = partial(starts, "sklearn", 10)
sklearn_predict = partial(predict, "sklearn")
sklearn_choose_k = partial(choose_k, "sklearn")
intelex_lloyd = partial(lloyd, "sklearnex")
intelex_one_start = partial(starts, "sklearnex", 1)
intelex_ten_starts = partial(starts, "sklearnex", 10)
intelex_predict = partial(predict, "sklearnex")
intelex_choose_k = partial(choose_k, "sklearnex")


def libimagequant(data, columns, k):
    """The system's library at its default speed, with labels and without dithering."""
    liq = ctypes.CDLL(ctypes.util.find_library("imagequant"))
    pointer = ctypes.c_void_p
    for name in ("liq_attr_create", "liq_image_create_rgba", "liq_get_palette"):
        getattr(liq, name).restype = pointer
    points = points_of(data, columns)
    pixels = np.pad(data.reshape(-1, 3), [(0, 0), (0, 1)], constant_values=255)
    width = 1600

    def call():
        settings, result = pointer(liq.liq_attr_create()), pointer()
        liq.liq_set_max_colors(settings, k)
        shape = (width, len(pixels) // width, ctypes.c_double(0))
        image = pointer(liq.liq_image_create_rgba(settings, pointer(pixels.ctypes.data), *shape))
        liq.liq_image_quantize(image, settings, ctypes.byref(result))
        liq.liq_set_dithering_level(result, ctypes.c_float(0))
        labels = np.empty(len(pixels), np.uint8)
        size = ctypes.c_size_t(len(labels))
        liq.liq_write_remapped_image(result, image, pointer(labels.ctypes.data), size)
        palette = ctypes.string_at(liq.liq_get_palette(result) + 4, 4 * k)
        liq.liq_result_destroy(result)
        liq.liq_image_destroy(image)
        liq.liq_attr_destroy(settings)
        return np.frombuffer(palette, np.uint8).reshape(k, 4)[:, :3], labels

    return call, lambda found: inertia_of(points, *found)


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
