"""Reads a list of {points, ks} as JSON, and prints the inertias of scikit-learn's ten starts."""

import json
import sys

import numpy as np
from sklearn.cluster import KMeans


def inertias(points, ks, **_):
    return [KMeans(k, n_init=10, random_state=0).fit(np.array(points)).inertia_ for k in ks]


print(json.dumps([inertias(**table) for table in json.load(sys.stdin)]))
