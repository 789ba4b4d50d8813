#include "experiment/tabulate.hpp"

#include "experiment/experiment.hpp"

namespace mlp {

Json tabulate(const Field& experiment) {
  const Dataset dataset = read_experiment(experiment).dataset();
  const std::vector<double> test_rows(dataset.test().origin.begin(), dataset.test().origin.end());
  return object({{"inputs", pack_table(dataset.examples().inputs)},
                 {"targets", pack_list(dataset.examples().targets)},
                 {"testRows", pack_list(test_rows)}});
}

}  // namespace mlp
