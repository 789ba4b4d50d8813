#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace mlp {

/// A number as a message shows it: whole ones in full with separators, others to `digits` significant digits.
std::string number_text(double number, int digits = 6);

/// A share from 0 to 1 as a whole percentage, which is never rounded up to 100% or down to 0%.
std::string percent_text(double share);

/// "1 unit", "3 units"
std::string count_text(double count, std::string_view noun);

/// Text or a number, as a part of a message.
struct Phrase {
  std::string_view words;
  double number = 0;
  bool is_number = false;

  // These are not inline, because there are some thousand phrases, and a call is the shortest code for each.
  Phrase(const char* text);
  Phrase(std::string_view text);
  Phrase(const std::string& text);
  Phrase(double value);
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Phrase(Number value) : Phrase(static_cast<double>(value)) {}
};

/// Joins a message. std::format would add a tenth to the download.
std::string text(std::initializer_list<Phrase> phrases);

}  // namespace mlp
