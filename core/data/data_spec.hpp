#pragma once

#include <memory>
#include <optional>
#include <string>

#include "data/formula_data.hpp"
#include "math/tensor.hpp"

namespace mlp {

/// Inputs that are kept as a byte each.
struct Pictures {
  std::vector<const std::uint8_t*> rows;
  /// An input in the user's units is its byte divided by this.
  double per_unit = 1;
  /// What holds the bytes, unless they last as long as the program.
  std::shared_ptr<const void> owner;
};

/// Examples in the user's units: a row of inputs and a class index or number for each. An input may be kGap.
struct Examples {
  /// For pictures it has its columns but no rows, so read it through `input` or `rows`.
  Table inputs;
  std::vector<double> targets;
  Pictures pictures;

  [[nodiscard]] bool are_pictures() const { return !pictures.rows.empty(); }
  [[nodiscard]] double input(Size row, Size column) const {
    return are_pictures() ? pictures.rows[row][column] / pictures.per_unit : inputs(row, column);
  }
  /// The inputs of some of them.
  [[nodiscard]] Table rows(std::span<const std::uint32_t> order) const;
};

/// The shape of inputs that are pixels, row by row.
struct Image {
  Size width, height;
};

/// value in the network's units = (value in the user's − mean) / deviation
struct Scale {
  double mean = 0, deviation = 1;

  [[nodiscard]] double apply(double value) const { return (value - mean) / deviation; }
  [[nodiscard]] double undo(double value) const { return value * deviation + mean; }
  bool operator==(const Scale&) const = default;
};

/// The part of the split that a row is in.
enum class Part : std::uint8_t { train, test, validation };

/// A column of text that became one input for each of its values, starting at `column`.
struct Category {
  std::string name;
  Size column;
  std::vector<std::string> values;
};

/// Whichever of a table's names were given.
struct DataNames {
  std::optional<std::vector<std::string>> inputs;
  std::optional<std::string> target;
  std::optional<std::vector<std::string>> classes;
  std::vector<Category> categories;
};

/// The `data` of an experiment.
struct DataSpec {
  /// Null for a table.
  const Generator* generator = nullptr;
  /// What the generator draws from, if the data is typed.
  std::shared_ptr<const FormulaData> formula;
  std::shared_ptr<const Examples> table;
  DataNames names;
  std::optional<Image> image;
  /// What plots show of each input of a table, and then of a regression's target. Empty to fit them to the data.
  std::vector<Interval> bounds;
  /// How to standardize each input of a table, and then a regression's target. Empty to measure the training rows.
  std::vector<Scale> scales;
  /// The part of each row of a table. Empty to split at random.
  std::vector<Part> split;

  Size count = 0, inputs = 0;
  /// Zero for regression.
  Size classes = 0;
  /// The fractions are of all the rows. `label_noise` is of the training rows.
  double noise = 0, test_fraction = 0, validation_fraction = 0, label_noise = 0;
  bool standardize = false;
  /// Rows with the same inputs and target stay in one part of a random split, so the counts below are only aims.
  bool group_copies = false;
  /// The test rows are set aside as ever, and then left out: nothing scores, draws or lists them.
  bool hides_test = false;

  [[nodiscard]] bool is_digits() const { return image && !table; }
  [[nodiscard]] Size test_count() const;
  /// Whether a run has test rows to be scored on.
  [[nodiscard]] bool has_test() const { return !hides_test && test_count() > 0; }
  [[nodiscard]] Size validation_count() const;
  [[nodiscard]] Size train_count() const { return count - test_count() - validation_count(); }
  /// Whether `split` says which rows are for validation. If not, they are drawn from its training rows.
  [[nodiscard]] bool splits_validation() const;
  /// The given names of the classes, or else their indices as text.
  [[nodiscard]] std::vector<std::string> class_names() const;
  /// Sets `split`, and the fractions that follow from it.
  void fix_split(std::vector<Part> parts);
  [[nodiscard]] std::string_view task() const { return classes > 0 ? "classification" : "regression"; }
};

}  // namespace mlp
