#include "unparse/value_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/text/constant_repr.h"
#include "model/type.h"
#include "support/utf8.h"

namespace everypath::unparse {
namespace {

constexpr std::size_t kDeepestNesting = 100;
/// Containers that share their parts can be exponentially larger as text.
constexpr std::size_t kMostContainers = 1 << 20;

const std::vector<Value>* listed_items(const Value* tuple) {
  if (!tuple || !tuple->is(Kind::kTuple)) return nullptr;
  return std::get_if<SequenceNode::Listed>(&tuple->as<SequenceNode>().form);
}

std::optional<std::string> constant_string(const Value* value) {
  const auto text = value && value->is(Kind::kStr) ? constant_text(*value) : std::nullopt;
  return text ? std::optional(encode_utf8(*text)) : std::nullopt;
}

}  // namespace

std::string comma_separated(std::span<const std::string> items) {
  return fmt::format("{}", fmt::join(items, ", "));
}

Phrase display(Kind kind, std::span<const std::string> items) {
  const std::string inside = comma_separated(items);
  switch (kind) {
    case Kind::kTuple:
      return {fmt::format("({}{})", inside, items.size() == 1 ? "," : "")};
    case Kind::kList:
      return {'[' + inside + ']'};
    case Kind::kFrozenSet:
      return call("frozenset", items.empty() ? "" : '{' + inside + '}');
    default:
      return {kind == Kind::kSet && items.empty() ? "set()" : '{' + inside + '}'};
  }
}

Phrase text_literal(Kind kind, const std::u32string& letters) {
  if (kind == Kind::kStr) return {repr_of_text(letters)};
  std::string bytes;
  for (const char32_t letter : letters) bytes += static_cast<char>(letter);
  return {repr_of_bytes(bytes)};
}

Phrase ValueWriter::write(const Value& value) {
  switch (value.kind()) {
    case Kind::kDeferred:
      return write_deferred(value.as<Deferred>());
    case Kind::kNone:
      return {"None"};
    case Kind::kEllipsis:
      return {"Ellipsis"};
    case Kind::kNotImplemented:
      return {"NotImplemented"};
    case Kind::kBool:
      return write_term(value.as_bool());
    case Kind::kInt:
      return write_term(value.as_int());
    case Kind::kFloat:
      return write_term(value.as_float());
    case Kind::kStr:
    case Kind::kBytes:
      return write_sequence(value.kind(), Sequence(value.as<SequenceNode>()));
    case Kind::kRange:
      return write_range(value.as<Range>());
    case Kind::kNative:
      return {std::string(value.as_native().name.text())};
    case Kind::kType:
    case Kind::kClass:
      return {class_name(value)};
    case Kind::kFunction:
      return {std::string(peek<Function>(value).name)};
    case Kind::kModule:
      return {std::string(peek<Module>(value).name)};
    default:
      break;
  }
  if (value.kind() < Kind::kNone || (value.is_on_heap() && peek<Object>(value).taint.is_bound())) {
    return {"<not modelled>"};
  }
  const bool is_cyclic = std::ranges::any_of(open_, [&](const Value& v) { return same(v, value); });
  if (is_cyclic || open_.size() == kDeepestNesting || ++containers_written_ > kMostContainers) {
    return {value.is(Kind::kList) ? "[...]" : value.is(Kind::kDict) ? "{...}" : "..."};
  }
  open_.push_back(value);
  Phrase written = write_container(value);
  open_.pop_back();
  return written;
}

Phrase ValueWriter::write_container(const Value& value) {
  switch (value.kind()) {
    case Kind::kTuple:
      return write_sequence(Kind::kTuple, Sequence(value.as<SequenceNode>()));
    case Kind::kList:
      return write_sequence(Kind::kList, peek<List>(value).items);
    case Kind::kDict:
    case Kind::kSet:
    case Kind::kFrozenSet: {
      const auto& table = peek<HashTable>(value);
      return table.symbolic() ? write_symbolic_table(value.kind(), table)
                              : display(value.kind(), listed_entries(value.kind(), table));
    }
    case Kind::kSlice: {
      const auto& bounds = value.as<Slice>();
      const std::vector<Value> parts{bounds.start, bounds.stop, bounds.stride};
      return call("slice", comma_separated(write_each(parts)));
    }
    case Kind::kAlias:
      return write_alias(value.as<Alias>());
    case Kind::kInstance:
      return write_instance(peek<Instance>(value));
    default:
      return {fmt::format("<{}>", type_name(step_, value))};
  }
}

std::vector<std::string> ValueWriter::write_each(Values values) {
  std::vector<std::string> texts;
  for (const Value& value : values) texts.push_back(write(value).text);
  return texts;
}

std::vector<std::string> ValueWriter::listed_entries(Kind kind, const HashTable& table) {
  std::vector<std::string> texts;
  std::size_t progress = 0;
  while (const std::optional<std::uint32_t> number = table.next_entry(kind, progress)) {
    const HashTable::Entry& entry = table.entry(*number);
    texts.push_back(write(entry.key).text);
    if (kind == Kind::kDict) texts.back() += ": " + write(entry.value).text;
  }
  return texts;
}

Phrase ValueWriter::write_range(const Range& range) {
  std::vector<Value> arguments{range.start, range.stop};
  if (!same(range.stride, Int(1))) arguments.emplace_back(range.stride);
  return call("range", comma_separated(write_each(arguments)));
}

Phrase ValueWriter::write_alias(const Alias& alias) {
  const std::vector<std::string> arguments = write_each(alias.arguments);
  if (alias.origin.is_none())
    return {fmt::format("{}", fmt::join(arguments, " | ")), Level::kBitOr};
  return suffixed(write(alias.origin), '[' + comma_separated(arguments) + ']');
}

std::string ValueWriter::class_name(const Value& type) {
  if (type.is(Kind::kType)) return std::string(type.as_type().name());
  const auto& definition = peek<Class>(type);
  const bool is_local = definition.qualified_name.find('<') != std::string::npos;
  return is_local ? definition.name : definition.qualified_name;
}

const Value* ValueWriter::class_attribute(const Value& type, Name name) {
  if (!type.is(Kind::kClass)) return nullptr;
  const Value* found = peek<Class>(type).attributes.find(name);
  for (const Value& ancestor : peek<Class>(type).ancestors) {
    if (!found && ancestor.is(Kind::kClass)) found = peek<Class>(ancestor).attributes.find(name);
  }
  return found;
}

Phrase ValueWriter::write_instance(const Instance& instance) {
  const std::string name = class_name(instance.type);
  if (const std::optional<std::string> member = enum_member(instance)) return {name + *member};
  const std::optional<std::string> home =
      constant_string(class_attribute(instance.type, "__module__"));
  if (home == "typing" || instance.attributes.find("__wrapped__")) {
    // A form of `typing` or a decorated function goes by its name.
    const Value* origin = instance.attributes.find("__origin__");
    if (const auto* arguments = listed_items(instance.attributes.find("__args__"));
        origin && arguments) {
      const auto form = constant_string(instance.attributes.find("_name"));
      if (!form || form == "Optional") return write_alias(Alias(*origin, *arguments));
      return {fmt::format("{}[{}]", *form, comma_separated(write_each(*arguments)))};
    }
    for (const Name held : {Name("_name"), Name("__name__")}) {
      if (auto given = constant_string(instance.attributes.find(held))) return {*std::move(given)};
    }
  }
  if (const Value* holder = instance.attributes.find("__everypath_holder__"))
    return call("vars", write(*holder).text);
  const std::vector<std::string> written = constructor_arguments(instance);
  const auto is_private = [](const std::string& argument) { return argument.starts_with('_'); };
  if (foreign_text_ && instance.type.is(Kind::kClass) && std::ranges::any_of(written, is_private)) {
    const Provenance provenance = peek<Class>(instance.type).provenance;
    std::string text = provenance == Provenance::kProject ? "" : foreign_text_(open_.back());
    // The attributes of a model are not those that CPython has.
    if (text.empty() && provenance == Provenance::kModel) text = fmt::format("<{}>", name);
    if (!text.empty()) return {std::move(text)};
  }
  return call(name, comma_separated(written));
}

/// What follows the name of an enum to give this member of it.
std::optional<std::string> ValueWriter::enum_member(const Instance& instance) {
  const Value* value = instance.attributes.find("_value_");
  if (!value) return std::nullopt;
  const std::optional<std::string> name = constant_string(instance.attributes.find("_name_"));
  const bool is_named = name && name->find('|') == std::string::npos;  // flags can be combined
  return is_named ? '.' + *name : '(' + write(*value).text + ')';
}

std::optional<std::vector<std::string>> ValueWriter::named_tuple_fields(const Instance& instance) {
  const std::vector<Value>* names = listed_items(class_attribute(instance.type, "_fields"));
  const std::vector<Value>* items = listed_items(&instance.payload);
  if (!names || !items || names->size() != items->size()) return std::nullopt;
  std::vector<std::string> fields;
  for (std::size_t at = 0; at < items->size(); ++at) {
    const std::optional<std::string> name = constant_string(&(*names)[at]);
    if (!name) return std::nullopt;
    fields.push_back(*name + '=' + write((*items)[at]).text);
  }
  return fields;
}

std::vector<std::string> ValueWriter::constructor_arguments(const Instance& instance) {
  if (auto fields = named_tuple_fields(instance)) return *std::move(fields);
  if (const std::vector<Value>* arguments = listed_items(instance.attributes.find("args"));
      arguments && is_exception_class(step_, instance.type)) {
    return write_each(*arguments);
  }
  if (const std::vector<Value>* parts =
          listed_items(instance.attributes.find("__everypath_parts__"))) {
    return write_each(*parts);
  }
  if (const Value* store = instance.attributes.find("__everypath_store__");
      store && store->is(Kind::kList) && !instance.attributes.find("__everypath_span__")) {
    std::vector<std::string> content{write_sequence(Kind::kBytes, peek<List>(*store).items).text};
    if (const Value* code = instance.attributes.find("__everypath_typecode__")) {
      content.insert(content.begin(), write(*code).text);
    }
    return content;
  }
  const Value* queued = instance.attributes.find("_deque__items");
  if (const Value* limit = instance.attributes.find("_deque__maxlen"); queued && limit) {
    if (limit->is_none()) return {write(*queued).text};
    return {write(*queued).text, "maxlen=" + write(*limit).text};
  }
  std::vector<std::string> arguments;
  if (const Value* factory = instance.attributes.find("default_factory")) {
    arguments.push_back(write(*factory).text);
  }
  if (instance.payload.is_bound()) {
    arguments.push_back(write(instance.payload).text);
    return arguments;
  }
  for (const Attributes::Entry& entry : instance.attributes.entries()) {
    if (!entry.value.is_bound() || entry.name.text().starts_with("__pydantic_")) continue;
    arguments.push_back(fmt::format("{}={}", entry.name.text(), write(entry.value).text));
  }
  return arguments;
}

}  // namespace everypath::unparse
