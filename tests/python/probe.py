"""Imports each script that FOLDER/jobs.json names, uses it, and writes what it gave to FOLDER/results.json.

One process serves them all, because importing a framework takes far longer than running a script.
"""

import contextlib
import importlib
import io
import json
import sys
import traceback
from pathlib import Path

import torch


def probe(job, folder):
    script = importlib.import_module(job["module"])
    model = script.load_model()
    rows, targets = script.read_rows(script.TRAIN_ROWS)

    def measure(model):
        return {
            "outputs": script.predict(model, job["rows"]).tolist(),
            "trainLoss": script.evaluate(model, rows, targets),
        }

    result = {name: getattr(script, name, None) for name in ("INPUT_NAMES", "TARGET_NAME", "CLASSES")}
    result["before"] = measure(model)
    if hasattr(script, "TEST_ROWS"):
        result["testLoss"] = script.evaluate(model, *script.read_rows(script.TEST_ROWS))
    x = torch.from_numpy(script.encode_inputs(rows))
    spare = script.load_model()
    in_training = (lambda: spare(x, training=True)) if hasattr(script, "keras") else (lambda: spare.train()(x))
    result["dropsInTraining"] = not torch.equal(in_training(), in_training())
    script.train(model, rows, targets, job["epochs"])
    if job["reload"]:
        model.save(folder / "model.keras")
        model = script.keras.saving.load_model(folder / "model.keras")
    result["after"] = measure(model)
    if job["main"]:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            script.main()
        result["printed"] = printed.getvalue()
    return result


def main():
    folder = Path(sys.argv[1])
    sys.path.insert(0, str(folder))
    torch.set_num_threads(1)
    results = []
    for job in json.loads((folder / "jobs.json").read_text(encoding="utf-8")):
        try:
            results.append(probe(job, folder))
        except Exception:
            results.append({"error": traceback.format_exc()})
    (folder / "results.json").write_text(json.dumps(results, allow_nan=False))


if __name__ == "__main__":
    main()
