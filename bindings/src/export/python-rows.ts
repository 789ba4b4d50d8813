// How a script gets the rows that it trains on: as text inside it, or for the digits from its framework.
import { toBase64 } from "../base64.ts";
import type { Experiment, TableData } from "../types/index.ts";
import type { ModelWithRows } from "./model.ts";
import { lines } from "./source-text.ts";

export interface PythonRows {
  /** Of the standard library, beside json. */
  imports: string;
  /** `read_rows`, which takes TRAIN_ROWS, VALIDATION_ROWS or TEST_ROWS. */
  reader: string;
  /** Those constants. */
  constants: string;
}

const MNIST_TRAINING = 60_000;

function constants(
  model: ModelWithRows,
  comment: string,
  write: (rows: number[][], isTest: boolean) => string,
): string {
  return lines(
    `# ${comment}`,
    `TRAIN_ROWS = ${write(model.trainRows, false)}`,
    model.validationRows.length > 0 && `\nVALIDATION_ROWS = ${write(model.validationRows, false)}`,
    model.testRows.length > 0 && `\nTEST_ROWS = ${write(model.testRows, true)}`,
  );
}

const block = (rows: string[]) => `"""\\\n${rows.join("\n")}\n"""`;

const numbers = (model: ModelWithRows): PythonRows => ({
  imports: "import io",
  reader: `def read_rows(text):
    """Comma-separated lines, as their inputs and their targets."""
    table = np.loadtxt(io.StringIO(text), delimiter=",", ndmin=2)
    return table[:, :-1], table[:, -1]`,
  constants: constants(model, "A row a line: its inputs, then its target.", (rows) => block(rows.map(String))),
});

function pictures(model: ModelWithRows, { inputs }: TableData): PythonRows {
  const line = ([index = 0, target]: number[]) => {
    const picture = inputs[index] as string | number[];
    return `${typeof picture === "string" ? picture : toBase64(picture)},${target}`;
  };
  return {
    imports: "import base64",
    reader: `def read_rows(text):
    """Lines of a picture and its target, as an array of each."""
    pictures, targets = zip(*(line.split(",") for line in text.split()))
    pixels = [np.frombuffer(base64.b64decode(picture), dtype=np.uint8) for picture in pictures]
    return np.stack(pixels), np.array(targets, dtype=np.float64)`,
    constants: constants(model, "A picture a line: its pixels in base64, then its target.", (rows) =>
      block(rows.map(line)),
    ),
  };
}

/** The parts of the digits are runs of MNIST's own order. `load` gives the pictures and labels of one of its sets. */
function digits(model: ModelWithRows, hasNoise: boolean, load: string): PythonRows {
  const range = (rows: number[][], isTest: boolean) => {
    const first = isTest ? MNIST_TRAINING : (rows[0]?.[0] ?? 0);
    return `range(${first}, ${first + rows.length})`;
  };
  const noisy =
    hasNoise &&
    model.trainRows
      .map(([, label]) => label)
      .join("")
      .match(/.{1,100}/g);
  return {
    imports: "import functools",
    reader: lines(
      `@functools.cache
def load_mnist():
    """MNIST's 60,000 training pictures and then its 10,000 test pictures, with their labels. They are downloaded once.

    MNIST is by Yann LeCun, Corinna Cortes and Christopher J. C. Burges.
    """
${load}


def read_rows(numbers):
    """These pictures as rows of pixels from 0 to 1, and their labels."""
    pictures, labels = load_mnist()`,
      noisy !== null &&
        noisy &&
        `    labels = np.array([*map(int, "".join(NOISY_LABELS.split())), *labels[len(TRAIN_ROWS) :]])`,
      "    return pictures[numbers].reshape(len(numbers), -1) / 255, labels[numbers]",
    ),
    constants: lines(
      constants(model, "Which of the pictures of load_mnist() each part has.", range),
      noisy !== null &&
        noisy &&
        `\n# The training labels, some of which were changed at random.\nNOISY_LABELS = ${block(noisy)}`,
    ),
  };
}

export function pythonRows(model: ModelWithRows, data: Experiment["data"], loadMnist: string): PythonRows {
  if (data?.kind === "digits") return digits(model, !!data.labelNoise, loadMnist);
  return model.image ? pictures(model, data as TableData) : numbers(model);
}
