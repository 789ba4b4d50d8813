#pragma once

#include <memory>
#include <vector>

namespace mlp {

/// A function of one argument, in a form that a Program can call directly whatever the argument's type.
template <class Argument>
struct Kernel {
  void (*run)(const void* argument) = nullptr;

  template <auto Function>
  static constexpr Kernel of() {
    return {[](const void* argument) { Function(*static_cast<const Argument*>(argument)); }};
  }
  void operator()(const Argument& argument) const { run(&argument); }
};

/// A list of calls on buffers that never move. Every decision is made as a call is added, so running the list
/// decides nothing and allocates nothing.
class Program {
 public:
  template <class Argument>
  void add(Kernel<Argument> kernel, const Argument& argument) {
    steps_.push_back({kernel.run, std::make_shared<Argument>(argument)});
  }

  template <class Lambda>
  void add(const Lambda& lambda) {
    steps_.push_back({[](const void* own) { (*static_cast<const Lambda*>(own))(); }, std::make_shared<Lambda>(lambda)});
  }

  /// Zeros for its calls to work in, which last as long as it does.
  float* allocate(std::size_t count) { return buffers_.emplace_back(count).data(); }

  void run() const {
    for (const Step& step : steps_) step.run(step.argument.get());
  }

 private:
  struct Step {
    void (*run)(const void* argument);
    std::shared_ptr<const void> argument;
  };

  std::vector<Step> steps_;
  std::vector<std::vector<float>> buffers_;
};

}  // namespace mlp
