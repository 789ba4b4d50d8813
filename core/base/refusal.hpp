#pragma once

#include <span>
#include <stdexcept>

#include "base/text.hpp"

namespace mlp {

/// Input that the core will not take. The message starts with the path of the value at fault.
class Refusal : public std::runtime_error {
 public:
  Refusal(std::string path, const std::string& reason);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& reason() const { return reason_; }

 private:
  std::string path_, reason_;
};

/// The entry of a registry that has this name, as in `named(activations(), "tanh")`.
template <class Entry>
const Entry& named(std::span<const Entry> registry, std::string_view name) {
  for (const Entry& entry : registry) {
    if (entry.name == name) return entry;
  }
  throw Refusal("", text({"unknown name \"", name, "\""}));
}

}  // namespace mlp
