#pragma once

#include "analysis/diagnosis/trials.hpp"
#include "api/as_json.hpp"

namespace mlp::api {

/// The reverse of `as_json`, for what the core wrote itself.
template <class Value>
void read_back(const Json& json, Value& value) {
  if constexpr (kIsOneOf<Value, Json, bool, std::string>) {
    value = json.get<Value>();
  } else if constexpr (std::is_arithmetic_v<Value>) {
    value = static_cast<Value>(json.get<double>());
  } else if constexpr (std::is_enum_v<Value>) {
    value = magic_enum::enum_cast<Value>(json.get<std::string>()).value_or(value);
  } else if constexpr (kIs<Value, Omittable>) {
    read_back(json, value.emplace());
  } else if constexpr (std::is_same_v<Value, std::vector<Size>>) {
    for (const double number : unchecked_numbers(json)) value.push_back(static_cast<Size>(number));
  } else if constexpr (std::ranges::range<Value>) {
    // An empty list crosses as one of numbers, and a suspect has no remedies until they are tried.
    if constexpr (!std::is_same_v<Value, std::vector<Remedy>>) {
      for (Size index = 0; json.is_array() && index < json.size(); ++index)
        read_back(json[index], value.emplace_back());
    }
  } else {
    each_member(value, [&](const char* key, auto& member) {
      if (json.contains(key)) read_back(json[key], member);
    });
  }
}

struct TrialsRequest {
  Given<Inquiry> inquiry;
  /// The controls that a teacher has locked or hidden.
  Given<std::vector<std::string>> fixed{};
};

inline std::unique_ptr<Trials> create_trials(const TrialsRequest& request) {
  Inquiry inquiry;
  read_back(request.inquiry.json(), inquiry);
  return std::make_unique<Trials>(std::move(inquiry), request.fixed.strings());
}

inline bool advance_trials(Trials& trials, double work) { return trials.advance(static_cast<Work>(work)); }
inline double progress_of_trials(Trials& trials) { return trials.progress(); }
inline std::vector<Finding> findings_of_trials(Trials& trials) { return trials.findings(); }

}  // namespace mlp::api
