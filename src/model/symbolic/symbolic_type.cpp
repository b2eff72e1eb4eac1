#include "model/symbolic/symbolic_type.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "model/classes/aliases.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"
#include "model/tables/hash_table.h"
#include "model/tables/tables.h"
#include "model/text/unicode.h"
#include "model/type.h"
#include "support/overloaded.h"
#include "term/inspect.h"

namespace everypath {
namespace {

constexpr std::int64_t kLastByte = 0xFF;
constexpr int kDeepestType = 16;
constexpr std::int64_t kLargestExactInt = std::int64_t{1} << 53;
const Interval kExactInts{-kLargestExactInt, kLargestExactInt};

Rc<SymbolicType> new_type(SymbolicType::Form form, Kind kind,
                          std::vector<SymbolicTypeRef> parts = {}) {
  auto type = make_rc<SymbolicType>();
  type->form = form;
  type->kind = kind;
  type->parts = std::move(parts);
  return type;
}

std::string describe_all(const std::vector<SymbolicTypeRef>& parts, std::string_view separator) {
  std::vector<std::string> texts;
  for (const SymbolicTypeRef& part : parts) texts.push_back(part->describe());
  return fmt::format("{}", fmt::join(texts, separator));
}

bool is_int_in(const SymbolicTypeRef& type, const Interval& range) {
  return type->form == SymbolicType::Form::kInt && type->range == range;
}

std::string describe_union(std::vector<SymbolicTypeRef> options) {
  if (std::ranges::count(options, Kind::kFloat,
                         [](const SymbolicTypeRef& it) { return it->kind; }) > 0)
    std::erase_if(options,
                  [](const SymbolicTypeRef& option) { return is_int_in(option, kExactInts); });
  return options.empty() ? "Never" : describe_all(options, " | ");
}

std::string describe_range(const Interval& range) {
  if (!range.lower && !range.upper) return "int";
  const auto end = [](std::optional<std::int64_t> bound) {
    return bound ? std::to_string(*bound) : "";
  };
  return fmt::format("int[{}..{}]", end(range.lower), end(range.upper));
}

SymbolicTypeRef type_like(Step& step, const Value& value, int depth);

/// Adds the types of the items that `items` can hold. False if one of them has none.
bool collect_item_types(Step& step, const Sequence& items, int depth,
                        std::vector<SymbolicTypeRef>& types) {
  const auto add = [&](const Value& item) {
    types.push_back(type_like(step, item, depth + 1));
    return static_cast<bool>(types.back());
  };
  const auto add_all = [&](const Sequence& part) {
    return collect_item_types(step, part, depth, types);
  };
  return std::visit(
      Overloaded{
          [&](const SequenceNode::Listed& listed) { return std::ranges::all_of(listed, add); },
          [&](const SequenceNode::Input& input) {
            types.push_back(input.place->type().parts[0]);
            return true;
          },
          [&](const SequenceNode::Stored& form) { return add_all(form.base) && add(form.item); },
          [&](const SequenceNode::Sliced& form) { return add_all(form.base); },
          [&](const SequenceNode::Joined& form) {
            return add_all(form.left) && add_all(form.right);
          },
          [&](const SequenceNode::Repeated& form) { return add_all(form.base); },
          [&](const SequenceNode::Selected& form) {
            return add_all(form.if_true) && add_all(form.if_false);
          },
          [&](const auto& /*numbers*/) { return add(Int(0)); },
      },
      items.node().form);
}

SymbolicTypeRef type_like_table(Step& step, const Value& value, int depth) {
  const HashTable& table = step.read<HashTable>(value);
  std::vector<std::vector<SymbolicTypeRef>> columns(value.is(Kind::kDict) ? 2 : 1);
  const auto add = [&](std::size_t column, const Value& held) {
    if (held.is_bound()) columns[column].push_back(type_like(step, held, depth + 1));
  };
  if (const SymbolicEntries* symbolic = table.symbolic()) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
      columns[at].push_back(symbolic->place().type().parts[at]);
    }
    symbolic->for_each_value([&](const Value& held) { add(1, held); });
  }
  for (const HashTable::Entry& entry : table.entries()) {
    add(0, entry.key);
    add(1, entry.value);
  }
  std::vector<SymbolicTypeRef> parts;
  for (const std::vector<SymbolicTypeRef>& column : columns) {
    if (std::ranges::find(column, SymbolicTypeRef()) != column.end()) return {};
    parts.push_back(column.empty() ? SymbolicType::integer() : SymbolicType::one_of(column));
  }
  return SymbolicType::table(value.kind(), std::move(parts));
}

SymbolicTypeRef type_like(Step& step, const Value& value, int depth) {
  if (depth > kDeepestType) return {};
  // clang-format off
  switch (value.kind()) {
    case Kind::kNone: return SymbolicType::constant(value, "None");
    case Kind::kBool: return SymbolicType::boolean();
    case Kind::kInt: return SymbolicType::integer();
    case Kind::kFloat: return SymbolicType::floating();
    case Kind::kStr: return SymbolicType::str();
    case Kind::kBytes: return SymbolicType::bytes();
    case Kind::kDict: case Kind::kSet: case Kind::kFrozenSet: return type_like_table(step, value, depth);
    case Kind::kTuple: case Kind::kList: break;
    default: return {};
  }
  // clang-format on
  const Sequence items = items_of(step, value);
  std::vector<SymbolicTypeRef> types;
  if (!collect_item_types(step, items, depth, types)) return {};
  const SymbolicTypeRef item =
      types.empty() ? SymbolicType::integer() : SymbolicType::one_of(types);
  const bool is_record =
      value.is(Kind::kTuple) && items.items() && item->form == SymbolicType::Form::kUnion;
  return is_record ? SymbolicType::tuple(types) : SymbolicType::sequence(value.kind(), item);
}

/// The type of `type[arguments]`; `arguments` is empty for the bare type.
SymbolicTypeRef type_of_builtin(const Type& type, std::vector<SymbolicTypeRef> arguments) {
  if (&type == &int_type()) return SymbolicType::integer();
  if (&type == &bool_type()) return SymbolicType::boolean();
  if (&type == &float_type()) return SymbolicType::floating();
  if (&type == &str_type()) return SymbolicType::str();
  if (&type == &bytes_type()) return SymbolicType::bytes();
  if (&type == &none_type()) return SymbolicType::constant(Value::none(), "None");

  const std::size_t wanted = &type == &dict_type() ? 2 : 1;
  if (arguments.empty()) arguments.assign(wanted, SymbolicType::integer());
  if (arguments.size() != wanted) return {};
  if (&type == &tuple_type()) return SymbolicType::sequence(Kind::kTuple, arguments[0]);
  if (&type == &list_type()) return SymbolicType::sequence(Kind::kList, arguments[0]);
  if (&type == &dict_type()) return SymbolicType::table(Kind::kDict, arguments);
  if (&type == &set_type()) return SymbolicType::table(Kind::kSet, arguments);
  if (&type == &frozenset_type()) return SymbolicType::table(Kind::kFrozenSet, arguments);
  return {};
}

}  // namespace

SymbolicTypeRef SymbolicType::constant(Value value, std::string literal) {
  auto type = new_type(Form::kConstant, value.kind());
  type->value = std::move(value);
  type->text = std::move(literal);
  return type;
}

SymbolicTypeRef SymbolicType::boolean() { return new_type(Form::kBool, Kind::kBool); }

SymbolicTypeRef SymbolicType::integer(Interval range) {
  auto type = new_type(Form::kInt, Kind::kInt);
  type->range = range;
  return type;
}

SymbolicTypeRef SymbolicType::floating() { return new_type(Form::kFloat, Kind::kFloat); }
SymbolicTypeRef SymbolicType::str() { return sequence(Kind::kStr, integer({0, kLastCodePoint})); }
SymbolicTypeRef SymbolicType::bytes() { return sequence(Kind::kBytes, integer({0, kLastByte})); }

SymbolicTypeRef SymbolicType::sequence(Kind kind, SymbolicTypeRef item) {
  return new_type(Form::kSequence, kind, {std::move(item)});
}

SymbolicTypeRef SymbolicType::tuple(std::vector<SymbolicTypeRef> items) {
  return new_type(Form::kTuple, Kind::kTuple, std::move(items));
}

SymbolicTypeRef SymbolicType::table(Kind kind, std::vector<SymbolicTypeRef> key_and_value) {
  return new_type(Form::kTable, kind, std::move(key_and_value));
}

SymbolicTypeRef SymbolicType::one_of(const std::vector<SymbolicTypeRef>& options) {
  std::vector<SymbolicTypeRef> distinct;
  std::unordered_set<std::string> seen;
  for (const SymbolicTypeRef& option : options) {
    for (const SymbolicTypeRef& part : option->options()) {
      // Two types of one class may differ in how they are made, and in their fields.
      const Ref maker = part->value.is_on_heap() ? part->value.ref() : 0;
      std::string description = fmt::format(
          "{} {} {} {} {} {}", part->describe(), static_cast<int>(part->form), maker,
          fmt::ptr(part->target), fmt::join(part->names, ","), describe_all(part->parts, ","));
      if (seen.insert(std::move(description)).second) distinct.push_back(part);
    }
  }
  if (std::ranges::any_of(distinct,
                          [](const SymbolicTypeRef& part) { return is_int_in(part, {}); }))
    std::erase_if(distinct,
                  [](const SymbolicTypeRef& part) { return is_int_in(part, kExactInts); });
  if (distinct.size() == 1) return distinct[0];
  return new_type(Form::kUnion, Kind::kUnbound, std::move(distinct));
}

SymbolicTypeRef SymbolicType::real() { return one_of({floating(), integer(kExactInts)}); }

SymbolicTypeRef SymbolicType::unbuildable(std::string name, std::string why) {
  auto type = new_type(Form::kUnbuildable, Kind::kInstance);
  type->text = std::move(name);
  type->caveat = std::move(why);
  return type;
}

SymbolicTypeRef SymbolicType::pointer(const SymbolicInput& place) {
  auto type = new_type(Form::kPointer, place.type().kind,
                       std::vector(place.arity(), integer({.lower = 0})));
  type->place = &place;
  type->text = place.type().describe();
  return type;
}

SymbolicTypeRef SymbolicType::with_length(Interval length) const {
  auto type = make_rc<SymbolicType>(*this);
  type->range = length.lower == 0 ? Interval{.upper = length.upper} : length;
  return type;
}

std::string SymbolicType::signature() const {
  if (form == Form::kPointer) return fmt::format("<{}>", place->key());
  const bool is_plain = parts.empty() || (is_object() && instance_of.is_bound());
  if (is_plain) return fmt::format("{}@{}", describe(), value.is_on_heap() ? value.ref() : 0);
  std::vector<std::string> inner;
  for (const SymbolicTypeRef& part : parts) inner.push_back(part->signature());
  if (value.is(Kind::kInt))
    inner.push_back(fmt::format("{}#{}", debug_string(value.as_int()), value.as_int().hash()));
  return fmt::format("{}/{}/{}@{} {}({}){}{}", static_cast<int>(form), static_cast<int>(kind),
                     describe_range(range), value.is_on_heap() ? value.ref() : 0,
                     fmt::join(names, ","), fmt::join(inner, ","), assumption, caveat);
}

std::vector<SymbolicTypeRef> SymbolicType::options() const {
  const bool has_notes = basis != Basis::kDeclared || approximation || !assumption.empty();
  return form == Form::kUnion && !has_notes ? parts : std::vector{SymbolicTypeRef(this)};
}

std::string SymbolicType::describe() const {
  switch (form) {
    case Form::kConstant:
      return value.is_none() ? text : fmt::format("Literal[{}]", text);
    case Form::kBool:
      return "bool";
    case Form::kInt:
      return describe_range(range);
    case Form::kFloat:
      return "float";
    case Form::kSequence:
      if (kind == Kind::kStr) return "str";
      if (kind == Kind::kBytes) return "bytes";
      if (kind == Kind::kList) return fmt::format("list[{}]", parts[0]->describe());
      return fmt::format("tuple[{}, ...]", parts[0]->describe());
    case Form::kTuple:
      return fmt::format("tuple[{}]", parts.empty() ? "()" : describe_all(parts, ", "));
    case Form::kTable:
      return fmt::format("{}[{}]", behaviour_of(Value(kind, Ref{0})).name(),
                         describe_all(parts, ", "));
    case Form::kUnion:
      return describe_union(parts);
    default:
      return text;
  }
}

bool SymbolicType::contains(Form wanted) const {
  bool is_found = false;
  for_each_part([&](const SymbolicType& part) { is_found = is_found || part.form == wanted; });
  return is_found;
}

void SymbolicType::for_each_part(FunctionRef<void(const SymbolicType&)> visit) const {
  std::unordered_set<const SymbolicType*> seen{this};
  for (std::vector<const SymbolicType*> waiting{this}; !waiting.empty();) {
    const SymbolicType& next = *waiting.back();
    waiting.pop_back();
    visit(next);
    if (next.target && seen.insert(next.target).second) waiting.push_back(next.target);
    for (const SymbolicTypeRef& part : next.parts) {
      if (seen.insert(part.get()).second) waiting.push_back(part.get());
    }
  }
}

bool SymbolicType::admits(Kind wanted) const {
  if (form != Form::kUnion) return kind == wanted;
  return std::ranges::any_of(parts,
                             [&](const SymbolicTypeRef& part) { return part->admits(wanted); });
}

Value simplest_value(Step& step, const SymbolicType& type) {
  std::vector<Value> items;
  switch (type.form) {
    case SymbolicType::Form::kBool:
      return Bool(false);
    case SymbolicType::Form::kInt:
      return Int(type.range.nearest_to_zero());
    case SymbolicType::Form::kFloat:
      return Value::of_double(0);
    case SymbolicType::Form::kSequence:
      return type.kind == Kind::kList ? make_list(step, {}) : make_sequence(type.kind, {});
    case SymbolicType::Form::kTuple:
      for (const SymbolicTypeRef& part : type.parts) items.push_back(simplest_value(step, *part));
      return make_tuple(std::move(items));
    case SymbolicType::Form::kTable:
      return make_table(step, type.kind);
    case SymbolicType::Form::kUnion:
      return simplest_value(step, *type.parts.at(0));
    default:
      return type.value;
  }
}

SymbolicTypeRef type_like(Step& step, const Value& value) { return type_like(step, value, 0); }

SymbolicTypeRef type_of_builtin_annotation(Step& step, const Value& annotation) {
  return type_of_builtin_annotation(in_built_in_spelling(step, annotation), [&](const Value& part) {
    return type_of_builtin_annotation(step, part);
  });
}

SymbolicTypeRef type_of_builtin_annotation(
    const Value& annotation, FunctionRef<SymbolicTypeRef(const Value&)> type_of_part) {
  if (annotation.is_none()) return SymbolicType::constant(annotation, "None");
  if (annotation.is(Kind::kType)) return type_of_builtin(annotation.as_type(), {});
  if (!annotation.is(Kind::kAlias)) return {};

  const Alias& alias = annotation.as<Alias>();
  if (!alias.origin.is_none() && !alias.origin.is(Kind::kType)) return {};
  const bool is_tuple = same(alias.origin, Value(tuple_type()));
  const bool any_length =
      is_tuple && alias.arguments.size() == 2 && alias.arguments[1].is(Kind::kEllipsis);
  std::vector<SymbolicTypeRef> parts;
  for (const Value& argument : Values(alias.arguments).first(alias.arguments.size() - any_length)) {
    parts.push_back(type_of_part(argument));
    if (!parts.back()) return {};
  }
  if (alias.origin.is_none()) return SymbolicType::one_of(parts);
  if (is_tuple && !any_length) return SymbolicType::tuple(std::move(parts));
  return type_of_builtin(alias.origin.as_type(), std::move(parts));
}

}  // namespace everypath
