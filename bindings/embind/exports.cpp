#include <emscripten/bind.h>
#include <malloc.h>

#include "api/as_json.hpp"
#include "calls.hpp"
#include "convert.hpp"

namespace mlp::bindings {
namespace {

using emscripten::val;

/// The result, or an Error for the caller to throw. A C++ exception would reach JavaScript without its message.
val answer(const val& argument, void* self, val (*call)(void* self, const Field&)) {
  const auto error = [](const std::string& message) { return val::global("Error").new_(message); };
  try {
    const Json json = from_js(argument);
    return call(self, argument.isUndefined() ? Field() : Field(json));
  } catch (const Refusal& refusal) {
    val refused = error(refusal.what());
    refused.set("path", refusal.path());
    return refused;
  } catch (const std::bad_alloc&) {
    return error("out of memory; dispose of the trainers that are no longer needed");
  } catch (const std::exception& fault) {
    return error(fault.what());
  }
}

/// A const parameter is the caller's request. Any other is the run or comparison that was asked.
template <class Parameter>
decltype(auto) argument_for(void* self, const Field& field) {
  if constexpr (std::is_const_v<Parameter>) {
    return read_request<std::remove_const_t<Parameter>>(field);
  } else {
    return *static_cast<Parameter*>(self);
  }
}

template <class Result, class... Parameters>
val invoke(Result (*function)(Parameters&...), [[maybe_unused]] void* self, const Field& field) {
  if constexpr (std::is_void_v<Result>) {
    function(argument_for<Parameters>(self, field)...);
    return val::undefined();
  } else if constexpr (api::kIs<Result, std::unique_ptr>) {
    return val(function(argument_for<Parameters>(self, field)...).release(), emscripten::allow_raw_pointers());
  } else {
    return to_js(api::as_json(function(argument_for<Parameters>(self, field)...)));
  }
}

template <auto Function>
val erased(void* self, const Field& field) {
  return invoke(Function, self, field);
}

template <class Self, class Calls, class Loop>
void bind_class(const char* name) {
  const emscripten::class_<Self> bound(name);
  each_member(Calls{}, [&]<auto Function>(const char* key, Call<Function>) {
    bound.function(key, +[](Self& self, const val& argument) { return answer(argument, &self, erased<Function>); });
  });
  each_member(Loop{}, [&]<auto Function>(const char* key, Call<Function>) { bound.function(key, Function); });
}

/// The host's `digitPiece` gives a piece's bytes, or the reason why it cannot.
std::vector<std::uint8_t> ask_for_digits(Size piece) {
  const val given = val::module_property("digitPiece")(piece);
  if (given.isString()) throw Refusal("data", given.as<std::string>());
  std::vector<std::uint8_t> bytes(given["length"].as<Size>());
  val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<void>("set", given);
  return bytes;
}

}  // namespace

double allocated_bytes() { return static_cast<double>(mallinfo().uordblks); }

EMSCRIPTEN_BINDINGS(mlp) {
  digits::set_source(ask_for_digits);
  each_member(CoreCalls{}, []<auto Function>(const char* key, Call<Function>) {
    emscripten::function(key, +[](const val& argument) { return answer(argument, nullptr, erased<Function>); });
  });
  bind_class<Run, RunCalls, RunLoop>("Run");
  bind_class<api::Comparison, ComparisonCalls, ComparisonLoop>("Comparison");
  bind_class<Trials, TrialsCalls, TrialsLoop>("Trials");
}

}  // namespace mlp::bindings
