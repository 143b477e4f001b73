"""Prints the bytes of a sample that is named in JSON: "digits", or a photograph."""

import json
import sys

import numpy as np
from PIL import Image, ImageOps
from sklearn.datasets import load_digits, load_sample_image

TWO_MEGAPIXELS = (1600, 1250)


def sample(name):
    if name == "digits":
        return load_digits().data
    image = Image.open(name) if "/" in name else Image.fromarray(load_sample_image(name))
    return ImageOps.fit(image.convert("RGB"), TWO_MEGAPIXELS, Image.Resampling.LANCZOS)


sys.stdout.buffer.write(np.asarray(sample(json.load(sys.stdin)), np.uint8).tobytes())
