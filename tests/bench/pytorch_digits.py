"""Trains on digits in native PyTorch, at its best on one thread, an epoch for each line that it reads.

The first line is the workload as JSON. Each later one is answered with the epoch's milliseconds and its last loss.
"""

import json
import sys
import time

import numpy as np
import torch
from torch import nn

torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(1)

ACTIVATIONS = {"relu": nn.ReLU, "gelu": nn.GELU, "sigmoid": nn.Sigmoid, "tanh": nn.Tanh}


def main():
    folder, job = sys.argv[1], json.loads(input())
    rows = job["rows"]
    pixels = np.fromfile(f"{folder}/train-images-idx3-ubyte", np.uint8, rows * 784, offset=16)
    x = torch.from_numpy(pixels.reshape(rows, 784) / np.float32(255))
    y = torch.from_numpy(np.fromfile(f"{folder}/train-labels-idx1-ubyte", np.uint8, rows, offset=8)).long()

    widths = [784, *job["hidden"]]
    layers = [step for pair in zip(widths, widths[1:]) for step in (nn.Linear(*pair), ACTIVATIONS[job["activation"]]())]
    model = nn.Sequential(*layers, nn.Linear(widths[-1], 10))
    kind = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[job["optimizer"]["kind"]]
    optimizer = kind(model.parameters(), lr=job["optimizer"]["learningRate"], fused=True)

    for _ in sys.stdin:
        start = time.perf_counter()
        for batch in torch.randperm(rows).split(job["batchSize"]):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(x.index_select(0, batch)), y.index_select(0, batch))
            loss.backward()
            optimizer.step()
        print(json.dumps([1000 * (time.perf_counter() - start), loss.item()]), flush=True)


main()
