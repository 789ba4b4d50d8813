"""Runs SCRIPT as a program, with the MNIST of FOLDER in place of its framework's download.

    python local_mnist.py FOLDER SCRIPT
"""

import importlib.util
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch

folder, script = map(Path, sys.argv[1:])
torch.set_num_threads(1)


def read(name):
    images = np.fromfile(folder / f"{name}-images-idx3-ubyte", np.uint8, offset=16).reshape(-1, 28, 28)
    return images, np.fromfile(folder / f"{name}-labels-idx1-ubyte", np.uint8, offset=8)


def torchvision_mnist(root, train, download):
    images, labels = read("train" if train else "t10k")
    return SimpleNamespace(data=torch.from_numpy(images), targets=torch.from_numpy(labels).long())


if "import keras" in script.read_text():
    from keras.src.datasets import mnist

    (x_train, y_train), (x_test, y_test) = read("train"), read("t10k")
    np.savez("mnist.npz", x_train=x_train, y_train=y_train, x_test=x_test, y_test=y_test)
    # Keras would download its own archive again, since this one has another hash.
    mnist.get_file = lambda **_: "mnist.npz"
elif importlib.util.find_spec("torchvision"):
    # It downloads nothing if these files are there.
    shutil.copytree(folder, "data/MNIST/raw")
else:
    # conda-forge has no torchvision for the PyTorch that the tests use.
    sys.modules["torchvision.datasets"] = SimpleNamespace(MNIST=torchvision_mnist)

runpy.run_path(str(script), run_name="__main__")
