#include "model/tables/tables.h"

#include <cstdint>
#include <optional>

#include "model/symbolic/symbolic_input.h"
#include "model/tables/lookup.h"

namespace everypath {
namespace {

/// How many values a type has, if they are few.
std::optional<std::int64_t> count_of_values(const SymbolicType& type) {
  constexpr std::int64_t kMany = 1 << 20;
  if (type.form == SymbolicType::Form::kConstant) return 1;
  if (type.form == SymbolicType::Form::kBool) return 2;
  const bool is_product = type.form == SymbolicType::Form::kTuple;
  if (!is_product && type.form != SymbolicType::Form::kUnion) return std::nullopt;
  std::int64_t count = is_product ? 1 : 0;
  for (const SymbolicTypeRef& part : type.parts) {
    const std::optional<std::int64_t> options = count_of_values(*part);
    if (!options || count > kMany) return std::nullopt;
    count = is_product ? count * *options : count + *options;
  }
  return count;
}

}  // namespace

Value make_table(Step& step, Kind kind, std::vector<TableEntry> entries) {
  auto table = make_rc<HashTable>();
  for (TableEntry& entry : entries) table->append(as_key(step, entry.key), std::move(entry.value));
  table->forget_insertion_order();
  return step.allocate(kind, table);
}

Value make_symbolic_table(Step& step, Kind kind, const SymbolicInput& place,
                          std::vector<Int> indices) {
  SymbolicEntries entries(place, std::move(indices));
  if (const auto most = count_of_values(*place.type().parts[0])) {
    step.define(entries.extent() <= *most);
  }
  return step.allocate(kind, make_rc<HashTable>(std::move(entries)));
}

std::vector<TableEntry> entries_of(Step& step, const Value& table) {
  const HashTable& content = step.read<HashTable>(table);
  std::vector<TableEntry> entries;
  for (const Place& place : places_in(step, table)) {
    entries.push_back({content.key_at(step, place), content.value_at(step, place)});
  }
  return entries;
}

}  // namespace everypath
