"""What a user of pandas would write in place of the command. Each job imports only what it needs.

Usage: command.py JOB FILE [OUT]
It prints one number, by which its answer is compared with the command's.
"""

import sys

import pandas


def fit(table, out=None):
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import PolynomialFeatures

    powers = PolynomialFeatures(3, include_bias=False).fit_transform(table[["x"]].to_numpy())
    return LinearRegression().fit(powers, table["y"]).score(powers, table["y"])


def fit_numpy(table, out=None):
    import numpy

    _, (rss, *_) = numpy.polynomial.Polynomial.fit(table["x"], table["y"], 3, full=True)
    return 1 - rss[0] / (len(table) * table["y"].var(ddof=0))


def cluster(table, out=None):
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    points = ((table - table.mean()) / table.std()).to_numpy()
    model = KMeans(8, random_state=0).fit(points)
    silhouette_score(points, model.labels_, sample_size=5000, random_state=0)
    if out:
        table.assign(cluster=model.labels_).to_csv(out, index=False)
    return model.inertia_


def rules(table, out=None):
    import numpy
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    rows, baskets = pandas.factorize(table["order"])
    columns, items = pandas.factorize(table["product"])
    held = numpy.zeros((len(baskets), len(items)), dtype=bool)
    held[rows, columns] = True
    itemsets = fpgrowth(pandas.DataFrame(held, columns=items), min_support=0.005)
    return len(association_rules(itemsets, metric="confidence", min_threshold=0.2))


job, path, *rest = sys.argv[1:]
print(globals()[job](pandas.read_csv(path), *rest))
