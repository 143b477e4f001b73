"""Borgelt's PyFIM. See measure.py for the form of a peer."""

import fim

MIN_CONFIDENCE = 80
PRIME = 1_000_003
TARGETS = {"all": "s", "closed": "c", "maximal": "m", "rules": "r"}


def digest(results):
    """The twin of digest in cases/rules.ts."""
    codes = {}
    total = 0
    for items, product in results:
        for item in items:
            if item not in codes:
                codes[item] = 7
                for letter in str(item):
                    codes[item] = (codes[item] * 131 + ord(letter)) % PRIME
            product = product * codes[item] % PRIME
        total += product
    return [len(results), total]


def peer(miner, baskets, minCount, kind):
    options = {"target": TARGETS[kind], "supp": -minCount, "report": "a"}
    if kind == "rules":
        # Mode "o" takes the support of the whole rule, not of its antecedent.
        options.update(conf=MIN_CONFIDENCE, zmin=2, mode="o")

    def answer(found):
        if kind == "rules":
            return digest([((*body, head, head), count) for head, body, count in found])
        return digest(found + unreported(found))

    def unreported(found):
        """PyFIM leaves out the set of an item that is in every basket, as mushroom has one."""
        everywhere = tuple(set(baskets[0]).intersection(*baskets))
        missing = everywhere and kind != "maximal" and all(n < len(baskets) for _, n in found)
        return [(everywhere, len(baskets))] if missing else []

    return lambda: miner(baskets, **options), answer


def pyfim_eclat(**fields):
    return peer(fim.eclat, **fields)


def pyfim_fpgrowth(**fields):
    return peer(fim.fpgrowth, **fields)


def engine(miner, baskets, minCount, kind):
    """Counts the sets by size and support, and builds none of them."""
    options = {"target": TARGETS[kind], "supp": -minCount, "report": "#"}
    return lambda: miner(baskets, **options), lambda spectrum: [sum(spectrum.values())]


def pyfim_eclat_engine(**fields):
    return engine(fim.eclat, **fields)


def pyfim_fpgrowth_engine(**fields):
    return engine(fim.fpgrowth, **fields)
