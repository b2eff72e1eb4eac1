#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

// Slow to compile: only for what writes or reads JSON.
namespace everypath::report {

using Json = nlohmann::ordered_json;

template <typename Item, typename Convert>
Json json_list(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

/// Lone surrogates and malformed bytes, which JSON cannot carry portably, become U+FFFD. An
/// `indent` of -1 gives one line.
inline std::string serialized(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace everypath::report
