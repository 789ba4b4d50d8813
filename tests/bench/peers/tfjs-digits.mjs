// One ReLU layer and softmax under Adam in TF.js wasm, with the gradients written out, as in tfjs-model.mjs.
import { readFileSync } from "node:fs";

/** Returns a function that trains an epoch, and gives the mean squared error of the last batch's probabilities. */
export async function tfjsOnDigits(folder, { rows, hidden: [units], batchSize, optimizer }) {
  const { default: tf } = await import("@tensorflow/tfjs-core");
  await import("@tensorflow/tfjs-backend-wasm");
  tf.enableProdMode();
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  if (!(await tf.setBackend("wasm"))) throw new Error("The wasm back end of TF.js did not start.");

  const read = (name, header, count) => readFileSync(`${folder}/${name}`).subarray(header, header + count);
  const pixels = Float32Array.from(read("train-images-idx3-ubyte", 16, rows * 784), (byte) => byte / 255);
  const labels = Int32Array.from(read("train-labels-idx1-ubyte", 8, rows));
  // It is spared the shuffling, and given each batch's transpose ready made.
  const batches = Array.from({ length: rows / batchSize }, (_, at) => {
    const x = tf.tensor2d(pixels.subarray(784 * at * batchSize, 784 * (at + 1) * batchSize), [batchSize, 784]);
    const classes = tf.tensor1d(labels.subarray(at * batchSize, (at + 1) * batchSize), "int32");
    return { x, transposed: tf.transpose(x), y: tf.cast(tf.oneHot(classes, 10), "float32") };
  });
  const drawn = (inputs, outputs) => tf.randomNormal([inputs, outputs], 0, Math.sqrt(2 / inputs), "float32", 1);
  let state = [drawn(784, units), tf.zeros([units]), drawn(units, 10), tf.zeros([10])].map((value) => ({
    value,
    mean: tf.zerosLike(value),
    square: tf.zerosLike(value),
  }));
  let steps = 0;

  function step({ x, transposed, y }) {
    const [w1, b1, w2, b2] = state.map(({ value }) => value);
    const a = tf.relu(tf.add(tf.matMul(x, w1), b1));
    const miss = tf.sub(tf.softmax(tf.add(tf.matMul(a, w2), b2)), y);
    const outer = tf.mul(miss, 1 / batchSize);
    const inner = tf.mul(tf.matMul(outer, tf.transpose(w2)), tf.step(a));
    const gradients = [
      tf.matMul(transposed, inner),
      tf.sum(inner, 0),
      tf.matMul(tf.transpose(a), outer),
      tf.sum(outer, 0),
    ];
    steps++;
    // The means are kept without their factors 1 − β, which go into the rate.
    const rate = (optimizer.learningRate * 0.1 * Math.sqrt((1 - 0.999 ** steps) / 0.001)) / (1 - 0.9 ** steps);
    const next = state.map(({ value, mean, square }, at) => {
      const [m, v] = [
        tf.add(tf.mul(mean, 0.9), gradients[at]),
        tf.add(tf.mul(square, 0.999), tf.square(gradients[at])),
      ];
      return { value: tf.sub(value, tf.div(tf.mul(m, rate), tf.add(tf.sqrt(v), 1e-7))), mean: m, square: v };
    });
    return { next, error: tf.mean(tf.square(miss)).dataSync()[0] };
  }

  return () => {
    let error;
    for (const batch of batches) {
      const before = state;
      ({ next: state, error } = tf.tidy(() => step(batch)));
      tf.dispose(before);
    }
    return error;
  };
}
