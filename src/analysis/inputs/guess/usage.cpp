#include "analysis/inputs/guess/usage.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/word_list.h"

namespace everypath::guessing {
namespace {

constexpr std::size_t kMostClasses = 3;

/// In the order of preference.
constexpr auto kBuiltIns = std::to_array<std::pair<std::string_view, Candidates>>({
    {"int", kInt},
    {"list", kList},
    {"str", kStr},
    {"dict", kDict},
    {"float", kFloat},
    {"tuple", kTuple},
    {"set", kSet},
    {"bytes", kBytes},
    {"Callable", kCallable},
});

constexpr auto kAttributes = std::to_array<std::pair<std::string_view, Candidates>>({
    {" capitalize center endswith expandtabs find isalnum isalpha isascii isdigit islower isspace"
     " isupper join ljust lower lstrip partition removeprefix removesuffix replace rfind rindex"
     " rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title translate"
     " upper zfill ",
     kStr | kBytes},
    {" casefold encode format isdecimal isidentifier isnumeric isprintable ", kStr},
    {" decode ", kBytes},
    {" count index ", kSequence},
    {" append extend insert reverse sort ", kList},
    {" get items keys popitem setdefault values ", kDict},
    {" add difference discard intersection issubset issuperset union ", kSet},
    {" clear copy pop ", kList | kDict | kSet},
    {" remove ", kList | kSet},
    {" update ", kDict | kSet},
    {" bit_length to_bytes ", kInt},
    {" is_integer ", kFloat},
});

/// The attributes by which the commonest classes of the standard library are known.
constexpr auto kStandardClasses = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" day isocalendar isoformat isoweekday month replace strftime timetuple toordinal weekday"
     " year ",
     "datetime.date"},
    {" astimezone date day hour isoformat microsecond minute month replace second strftime"
     " timestamp timetuple tzinfo utcoffset year ",
     "datetime.datetime"},
    {" days microseconds seconds total_seconds ", "datetime.timedelta"},
    {" as_tuple normalize quantize ", "decimal.Decimal"},
    {" close flush read readline readlines seek tell write writelines ", "io.StringIO"},
});

Usage& made(std::unique_ptr<Usage>& part) {
  if (!part) part = std::make_unique<Usage>();
  return *part;
}

}  // namespace

Candidates candidates_named(const TypeText& type) {
  for (const auto& [name, candidates] : kBuiltIns) {
    if (name == type.head()) return candidates;
  }
  return 0;
}

void Usage::require(Candidates able) {
  if ((candidates_ & able) != 0) candidates_ &= able;
}

void Usage::read_attribute(std::string_view name) {
  if (name.starts_with("__")) return;
  attributes_.emplace(name);
  const auto* known = std::ranges::find_if(
      kAttributes, [&](const auto& row) { return is_listed(row.first, name); });
  has_foreign_attribute_ = has_foreign_attribute_ || known == kAttributes.end();
  if (known != kAttributes.end()) require(known->second);
}

Usage& Usage::item() { return made(item_); }

Usage& Usage::key() { return made(key_); }

Usage& Usage::field(std::size_t at, std::size_t count) {
  require(kTuple);
  if (fields_.size() < count) fields_.resize(count);
  return made(fields_[at]);
}

Uses Usage::conclude(const ProjectIndex& index) const {
  Uses uses{tested_, supposed(index)};
  for (const auto& [name, candidates] : kBuiltIns) {
    if (has_foreign_attribute_ || (candidates_ & candidates) == 0) uses.excluded.insert(name);
  }
  return uses;
}

Types Usage::supposed(const ProjectIndex& index) const {
  if (has_foreign_attribute_) return with_attributes(index);
  const auto suiting = [&](Types types) {
    std::erase_if(types, [&](const TypeText& type) {
      const Candidates named = candidates_named(type);
      return type.text == "None" || (named != 0 && (named & candidates_) == 0);
    });
    return types;
  };
  if (Types types = suiting(suggested_); !types.empty()) return types;
  if (!tested_.empty() && candidates_ == kAnything) return {};
  if (Types types = suiting(named_types(name_)); !types.empty()) return types;
  return candidates_ == kAnything ? Types() : built_in(index);
}

Types Usage::with_attributes(const ProjectIndex& index) const {
  Types types;
  for (const IndexedClass* type : index.classes_with(attributes_)) {
    if (types.size() < kMostClasses) types.push_back({type->definition->name, type->file});
  }
  for (const auto& row : kStandardClasses) {
    const auto has = [&](const std::string& name) { return is_listed(row.first, name); };
    if (types.empty() && std::ranges::all_of(attributes_, has))
      types.push_back(standard_class(row.second));
  }
  return types;
}

Types Usage::built_in(const ProjectIndex& index) const {
  const auto of = [&](const std::unique_ptr<Usage>& part) {
    Types types = part ? part->supposed(index) : Types();
    return part && types.empty() ? part->tested_ : types;
  };
  const auto& [name, chosen] = *std::ranges::find_if(
      kBuiltIns, [&](const auto& row) { return (row.second & candidates_) != 0; });
  if (chosen == kCallable) return {{"Callable[..., Any]"}};
  if ((chosen & (kNumber | kStr | kBytes)) != 0) return {{std::string(name)}};
  if (chosen == kTuple && !fields_.empty()) {
    std::vector<std::string> fields;
    for (const std::unique_ptr<Usage>& field : fields_) {
      const Types types = of(field);
      fields.push_back(types.empty() || types[0].file ? "Any" : types[0].text);
    }
    return {{fmt::format("tuple[{}]", fmt::join(fields, ", "))}};
  }
  const Types items = of(item_);
  Types types{container_of(name, items)};
  if (chosen == kDict && of(key_) == Types{{"int"}})
    types[0].text.replace(0, std::string_view("dict[str").size(), "dict[int");
  // What is drawn from a str is a str too.
  if ((candidates_ & kStr) != 0 && items == Types{{"str"}}) types.push_back({"str"});
  return types;
}

}  // namespace everypath::guessing
