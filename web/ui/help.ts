/** The name and plain explanation of every control. */
export const HELP = {
  play: ["Play", "Trains until you pause. One epoch is one pass through all the training data."],
  step: ["Step", "Trains for exactly one epoch."],
  reset: ["Reset", "Goes back to epoch 0, with the same data and initial weights and the settings in force now."],
  seed: ["New seed", "Draws other data and other initial weights. Luck matters more than you might think."],
  speed: [
    "Speed",
    "How many epochs are trained in a second, which never changes the result. A large network may fall short of it. Turbo is as fast as this computer can go, and without a goal it pauses once when the loss levels off.",
  ],

  dataset: ["Data set", "The problem to learn: classes to tell apart, or a number to predict."],
  noise: ["Noise", "Blurs the data, so that no network can get every point right."],
  count: ["Points", "How many points there are, for training and testing together."],
  testFraction: [
    "Test share",
    "The test set: the share of the data kept out of training, to see how the network generalizes to what it has never seen.",
  ],
  validationFraction: [
    "Validation share",
    "The validation set: the share of the data kept out of training to decide when to stop, so that the test set stays unseen. It is not drawn.",
  ],
  labelNoise: [
    "Label noise",
    "The share of the training examples that are given a wrong class, as real labels sometimes are.",
  ],
  trainingPictures: ["Training pictures", "How many pictures the network learns from."],
  testPictures: ["Test pictures", "How many other pictures are kept to see how it does on ones it has never seen."],
  features: ["Features", "What the network is told about each point. A good feature can make a hard problem easy."],
  draw: ["Draw", "Add, spray and erase points on the plot, starting from this data or from nothing."],
  table: [
    "Table",
    "Train on a table of your own: choose a CSV file or workbook, drop it on the page, or paste cells. A table of pictures, or a pair of IDX files, gets the views of Digits.",
  ],

  layers: ["Hidden layers", "Each layer builds its shapes from those of the layer before."],
  units: [
    "Units",
    "A unit, or neuron, takes a weighted sum of its inputs, adds its bias and applies the activation function. On a plane, its tile shows the result.",
  ],
  activation: [
    "Activation",
    "The nonlinear function that each unit applies to its weighted sum. Without one, any network can only draw straight lines.",
  ],
  weights: [
    "Weights and biases",
    "Lines are weights, and the bar under a tile is its bias. Point at one for its value, or click a unit to inspect and edit it.",
  ],
  bias: ["Bias", "A number that each unit adds to its weighted sum, which shifts its curve."],
  norm: [
    "Normalization",
    "Standardizes a layer's weighted sums before its activation, which keeps deep networks learning.",
  ],
  dropout: [
    "Dropout",
    "In training, each unit is switched off at random for this share of the examples, so that none can be relied on. Scores and plots use all units.",
  ],
  residual: [
    "Skip connection",
    "Adds the layer's input to its output, which gives the gradient a short way back. Also called residual.",
  ],
  output: ["Output", "Turns the last weighted sum into the answer: a probability, or any number."],

  plot: [
    "Result",
    "The shading is the network's answer everywhere, and the line is the decision boundary, where the answer changes.",
  ],
  slice: [
    "Slice",
    "With more than two inputs, the shading holds the others at their means. A point has its own values for them, so it can lie in the wrong colour and still be right.",
  ],
  outcomes: [
    "Right and wrong",
    "The network's answers against the true ones, using every input. Right answers lie on the diagonal. RMSE is the root mean square error, and R² the share of the variance that is explained. A class's recall is the share of its rows that were answered rightly.",
  ],
  importance: [
    "Which inputs matter",
    "Permutation importance: shuffling a column among the test rows takes away what it tells the network. The further the score falls, the more the network relies on it. Columns that say the same can hide each other.",
  ],
  predict: ["New rows", "Type or paste rows of your own, and get the network's predictions for them."],
  tiles: [
    "Tiles",
    "A first-layer tile is its unit's weights, one for each pixel. A deeper tile is the mean of the pictures that excite its unit most. The bar under a tile is what the unit gives for the picture on the left.",
  ],
  wall: [
    "Mistakes",
    "The pictures that it gets wrong, the most confident mistakes first, and then the right ones that it is least sure of. Click one to send it through the network.",
  ],
  confusion: [
    "Confusion",
    "The confusion matrix: how often each class is taken for each other one. Click a cell to see its pictures.",
  ],
  drawPicture: [
    "Draw",
    "Draw your own, and the network answers as you draw. It is scaled and centred as the data was.",
  ],
  evidence: [
    "For and against",
    "Each pixel is erased in turn. It is blue if that weakens the answer, and orange if that strengthens it.",
  ],
  sample: [
    "Sample",
    "While it plays, the curves score the same few thousand pictures or fewer, so that they can move within an epoch. Pause finishes the epoch and scores them all.",
  ],
  showTest: ["Test points", "Hollow points were kept out of training."],
  curves: ["Loss and accuracy", "Loss is how wrong the network is, and accuracy the share it gets right, by epoch."],
  timeline: [
    "Timeline",
    "Drag along the loss curve to see the network as it was. Flags mark changed settings, and the faint line is the run before.",
  ],
  logScale: ["Log scale", "Shows small losses as clearly as large ones."],

  vary: ["Setting to vary", "One click trains your network with several values of that setting, on many seeds each."],
  otherFactor: ["Another setting", "Any other number or switch of the experiment can be varied too."],
  addValues: [
    "Add values",
    "Type numbers of your own, with spaces between them, and press Enter. 0,05 is read as 0.05, and 1,000 as a thousand.",
  ],
  against: ["Against", "A second setting. Every pair of values is tried, and shown as a heat map."],
  byHand: ["Edit variants", "Name the variants yourself, and change anything in each."],
  seeds: ["Seeds", "How many times each variant is trained. All variants get the same seeds, and so the same data."],
  budget: ["Epochs", "The longest that a run may take. The winner can depend on it."],
  verdict: [
    "Verdict",
    "A sign test on pairs of runs with the same seed. Its p-value is how often chance alone would give such a lead.",
  ],

  optimizer: [
    "Optimizer",
    "The rule that turns the gradient, which is how the loss changes with each weight, into an update of the weights.",
  ],
  learningRate: ["Learning rate", "η: the size of each update. Too small and it crawls; too large and it overshoots."],
  batchSize: ["Batch size", "How many examples make a mini-batch, whose mean gradient gives one update."],
  goal: ["Goal", "Training stops, as converged, once this is reached."],
  loss: ["Loss", "The loss, or cost, function: how a wrong answer is scored. Training lowers it."],
  l1: [
    "L1 penalty",
    "Regularization that pulls weights towards zero by a fixed amount, and sets the useless ones to exactly zero.",
  ],
  l2: ["L2 penalty", "Regularization that shrinks every weight in proportion to its size, which smooths the fit."],
  clip: [
    "Clip gradient at",
    "Gradient clipping: a gradient whose norm is larger than this is scaled down to it, so that no step is wild.",
  ],
  schedule: ["Schedule", "Lowers the learning rate as training goes on: large steps first, and fine ones later."],
  stepEvery: ["Every, epochs", "How many epochs lie between two changes of the learning rate."],
  stepFactor: ["Multiply by", "What each change multiplies the learning rate by."],
  cosineEpochs: ["Zero at epoch", "The epoch at which the learning rate reaches zero."],
  stop: ["Stop at epoch", "The run ends here, whether or not it has met a goal."],
  patience: [
    "Patience, epochs",
    "Early stopping: once the validation loss has not improved for this many epochs, the run stops and goes back to its best weights.",
  ],
  classWeights: [
    "Balance classes",
    "Class weights make each example of a rare class count for more in the loss, so that all classes count alike.",
  ],
  init: ["Initialization", "How the weights are drawn before training."],
  initScale: ["Scale", "Multiplies the initial weights."],
  initBias: ["Initial biases", "What the biases are before training."],
  seedNumber: ["Seed", "Decides every random draw. The same seed always gives the same run."],
  shuffle: ["Shuffle", "Takes the training examples in a new order in each epoch."],
  standardize: [
    "Standardize",
    "Rescales each input to a mean of 0 and a standard deviation of 1 over the training set.",
  ],
} as const satisfies Record<string, readonly [string, string]>;

export type Topic = keyof typeof HELP;

export const labelOf = (topic: Topic): string => HELP[topic][0];
export const helpOf = (topic: Topic): string => HELP[topic][1];
