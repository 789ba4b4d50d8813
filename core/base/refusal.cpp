#include "base/refusal.hpp"

namespace mlp {

Refusal::Refusal(std::string path, const std::string& reason)
    : std::runtime_error(path.empty() ? reason : text({path, ": ", reason})), path_(std::move(path)), reason_(reason) {}

}  // namespace mlp
