// JSON as the runner reads and writes it.
#pragma once

#include <nlohmann/json.hpp>

#include "basics.hpp"

namespace runner {

using Json = nlohmann::ordered_json;

// What an answer prints need not be UTF-8.
inline std::string to_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace runner
