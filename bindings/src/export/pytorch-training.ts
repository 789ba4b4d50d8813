// The loss and the training loop of the PyTorch script.
import { type Model, outputOf, type Training } from "./model.ts";
import { optimizerCall, trainHeading } from "./python.ts";
import { lines } from "./source-text.ts";

export const TENSORS = "    x, y = torch.from_numpy(encode_inputs(rows)), torch.from_numpy(encode_targets(targets))";

export function lossOf(model: Model): string {
  const { loss, classWeights } = model.training;
  const heading = "def loss_of(outputs, targets):";
  if (classWeights.length === 0) return `${heading}\n    return ${loss.pytorch.replace(", **reduction", "")}`;
  return `${heading}
    losses = ${loss.pytorch.replace("**reduction", 'reduction="none"')}
    classes = ${outputOf(model).units === 1 ? "(targets[:, 0] == 1).long()" : "targets.argmax(1)"}
    return (torch.from_numpy(CLASS_WEIGHTS)[classes] * losses.reshape(len(targets), -1).mean(1)).mean()`;
}

const SCHEDULERS = {
  step: "StepLR(optimizer, STEP_EVERY, STEP_FACTOR)",
  cosine: "CosineAnnealingLR(optimizer, COSINE_EPOCHS)",
};

/** AdamW's `weight_decay` is its own. That of the other optimizers is an L2 penalty. */
const hasOwnDecay = ({ optimizerOptions }: Training) => "weightDecay" in optimizerOptions;

function setUp(training: Training): string {
  const { l1, l2, schedule, stop } = training;
  const decay = hasOwnDecay(training) ? "WEIGHT_DECAY" : l2 > 0 && "L2";
  const names = { parameters: decay ? "groups" : "model.parameters()", rate: "LEARNING_RATE" };
  return lines(
    (decay || l1 > 0) &&
      `    # Only the weights are penalized: no bias, and no parameter of a norm or an activation.
    weights = [p for p in model.parameters() if p.ndim == 2]`,
    decay &&
      `    others = [p for p in model.parameters() if p.ndim != 2]
    groups = [{"params": weights, "weight_decay": ${decay}}, {"params": others}]`,
    `    optimizer = torch.optim.${optimizerCall(training.optimizer.pytorch, training, names)}`,
    schedule.kind !== "constant" && `    scheduler = torch.optim.lr_scheduler.${SCHEDULERS[schedule.kind]}`,
    stop.patience !== null &&
      `    validation = read_rows(VALIDATION_ROWS)
    best_loss, best_epoch, best_state = float("inf"), 0, None`,
  );
}

function batchStep(training: Training): string {
  const { l1, l2, clip, schedule } = training;
  const rate = schedule.kind === "constant" ? "LEARNING_RATE" : "scheduler.get_last_lr()[0]";
  return lines(
    training.needsWholeBatch &&
      `            if len(batch) == 1:
                continue  # One row has no variance for batch norm to divide by.`,
    `            optimizer.zero_grad()
            loss_of(model(x[batch]), y[batch]).backward()`,
    clip > 0 && "            nn.utils.clip_grad_norm_(model.parameters(), CLIP)",
    l2 > 0 &&
      hasOwnDecay(training) &&
      `            for weight in weights:
                weight.grad += L2 * weight.detach()`,
    "            optimizer.step()",
    l1 > 0 &&
      `            with torch.no_grad():
                for weight in weights:
                    weight.copy_(F.softshrink(weight, ${rate} * L1))`,
  );
}

const EARLY_STOPPING = `        validation_loss = evaluate(model, *validation)
        if validation_loss < best_loss:
            best_loss, best_epoch = validation_loss, epoch
            best_state = {name: values.clone() for name, values in model.state_dict().items()}
        elif epoch - best_epoch >= PATIENCE:
            model.load_state_dict(best_state)
            print(f"Stopped early, with the weights of epoch {best_epoch}")
            break`;

export function train(training: Training): string {
  const { shuffle, schedule, stop } = training;
  return lines(
    trainHeading(training),
    TENSORS,
    setUp(training),
    "    for epoch in range(1, epochs + 1):",
    training.hasModes && "        model.train()",
    `        for batch in torch.${shuffle ? "randperm" : "arange"}(len(x)).split(BATCH_SIZE):`,
    batchStep(training),
    schedule.kind === "step" && "        scheduler.step()",
    schedule.kind === "cosine" &&
      `        if epoch <= COSINE_EPOCHS:  # After that the rate would rise again.
            scheduler.step()`,
    '        print(f"Epoch {epoch}: loss {evaluate(model, rows, targets):.4g}")',
    stop.patience !== null && EARLY_STOPPING,
  );
}
