"""Times one Python peer on one input, and prints the measurement as JSON.

Usage: measure.py MODULE.FUNCTION FOLDER
The function takes the input's fields and returns (call, answer). Only call is timed.
"""

import gc
import importlib
import json
import re
import resource
import statistics
import sys
import time
from pathlib import Path

SLOW_SECONDS = 3
CLEAR_REFS = Path("/proc/self/clear_refs")


def read_input(folder):
    fields = json.loads((folder / "input.json").read_text())
    for name, value in fields.items():
        if isinstance(value, dict):
            import numpy

            fields[name] = numpy.fromfile(folder / name, dtype=value["dtype"])
    return fields


def peak_bytes():
    if not CLEAR_REFS.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def timed(call):
    started = time.perf_counter()
    result = call()
    return time.perf_counter() - started, result


def main(peer, folder):
    module, function = peer.split(".")
    call, answer = getattr(importlib.import_module(module), function)(**read_input(Path(folder)))
    gc.collect()
    if CLEAR_REFS.exists():
        CLEAR_REFS.write_text("5")
    resting = peak_bytes()
    first, result = timed(call)
    used = peak_bytes() - resting
    numbers = [float(value) for value in answer(result)]
    del result
    times = [first] if first > SLOW_SECONDS else []
    deadline = time.perf_counter() + 1
    while first <= SLOW_SECONDS and (len(times) < 5 or time.perf_counter() < deadline):
        times.append(timed(call)[0])
    print(json.dumps({"ms": 1000 * statistics.median(times), "bytes": used, "answer": numbers}))


main(*sys.argv[1:])
