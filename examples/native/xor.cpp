// Trains a 2-4-1 network on XOR with the C++ library alone, and prints its four answers.

#include <cstdio>

#include "training/trainer.hpp"

int main() {  // NOLINT(bugprone-exception-escape): only a misspelt name would throw.
  using namespace mlp;
  const auto rows = std::make_shared<Examples>(Examples{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {0, 1, 1, 0}});
  Trainer trainer({
      .data = {.table = rows, .count = 4, .inputs = 2, .classes = 2},
      .features = {column_feature(0), column_feature(1)},
      .layers = {{.activation = &named(activations(), "tanh"), .inputs = 2, .units = 4},
                 {.activation = &named(activations(), "sigmoid"), .inputs = 4, .units = 1}},
      .loss = &named(losses(), "cross_entropy"),
  });
  trainer.train(1000);
  for (const double answer : trainer.predict(rows->inputs)) std::printf("%.2f\n", answer);
  return trainer.metrics().train_accuracy == 1 ? 0 : 1;
}
