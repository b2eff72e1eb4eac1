#include "unparse/expressions/expression_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <variant>

#include "model/symbolic/symbolic_input.h"
#include "support/overloaded.h"
#include "unparse/expressions/sharing.h"
#include "unparse/expressions/slices.h"

namespace everypath::unparse {
namespace {

using Node = SequenceNode;

/// The sequence below a run of stores, which is written as one operation.
const Node& below_stores(const Node& top) {
  const Node* node = &top;
  while (const auto* stored = std::get_if<Node::Stored>(&node->form)) node = &stored->base.node();
  return *node;
}

Anatomy<const Node*> dissect_sequence(const Node* node) {
  using Parts = std::vector<const Node*>;
  return {std::visit(
      Overloaded{
          [&](const Node::Stored&) { return Parts{&below_stores(*node)}; },
          [](const Node::Sliced& form) { return Parts{&form.base.node()}; },
          [](const Node::Repeated& form) { return Parts{&form.base.node()}; },
          [](const Node::Mapped& form) { return Parts{&form.base.node()}; },
          [](const Node::Joined& form) { return Parts{&form.left.node(), &form.right.node()}; },
          [](const Node::Selected& form) {
            return Parts{&form.if_true.node(), &form.if_false.node()};
          },
          [](const auto&) { return Parts{}; },
      },
      node->form)};
}

std::string_view constructor_of(Kind kind) {
  switch (kind) {
    case Kind::kBytes:
      return "bytes";
    case Kind::kTuple:
      return "tuple";
    case Kind::kSet:
      return "set";
    case Kind::kFrozenSet:
      return "frozenset";
    default:
      return "list";
  }
}

Phrase empty_of(Kind kind) {
  return kind == Kind::kStr || kind == Kind::kBytes ? text_literal(kind, U"") : display(kind, {});
}

/// Whether `inner` is `outer`, or one of its options.
bool is_or_is_option_of(const SymbolicInput* inner, const SymbolicInput& outer) {
  return inner == &outer ||
         (inner->parent() == &outer && outer.type().form == SymbolicType::Form::kUnion);
}

}  // namespace

Phrase ExpressionWriter::write_sequence(Kind kind, const Sequence& items) {
  if (items.items()) return write_node(kind, items.node());
  const std::vector<const Node*> shared =
      choose_named<const Node*, std::hash<const Node*>, std::equal_to<>>(&items.node(),
                                                                         dissect_sequence);
  std::vector<std::pair<std::string, Phrase>> bindings;
  for (const Node* node : shared) {
    Phrase value = write_node(kind, *node);
    bindings.emplace_back(names_.local("_s", names_given_++), std::move(value));
    named_[{node, kind}] = bindings.back().first;
  }
  Phrase result = with_bindings(bindings, write_node(kind, items.node()));
  for (const Node* node : shared) named_.erase({node, kind});
  return result;
}

Phrase ExpressionWriter::write_node(Kind kind, const Node& node) {
  if (const auto name = named_.find({&node, kind}); name != named_.end()) return {name->second};
  return std::visit([&](const auto& form) { return write_form(kind, form, node.size); }, node.form);
}

Phrase ExpressionWriter::collected(Kind kind, const std::string& items, bool is_generator) {
  if (kind == Kind::kStr) return call("''.join", items);
  if (kind == Kind::kList && is_generator) return {'[' + items + ']'};
  return names_.call(constructor_of(kind), items);
}

Phrase ExpressionWriter::converted(const Phrase& sequence, Kind from, Kind to) {
  if (from == to) return sequence;
  if (from != Kind::kStr && to != Kind::kStr) return collected(to, sequence.text, false);
  const std::string function = names_.builtin(to == Kind::kStr ? "chr" : "ord");
  return collected(to, names_.call("map", function + ", " + sequence.text).text, false);
}

Phrase ExpressionWriter::write_item(Kind kind, const Value& item) {
  return kind == Kind::kStr ? terms_.write_letter(item.as_int()) : write(item);
}

Phrase ExpressionWriter::write_text(const std::vector<Value>& letters) {
  std::vector<Phrase> parts;
  std::u32string run;
  const auto end_run = [&] {
    if (!run.empty()) parts.push_back(text_literal(Kind::kStr, std::exchange(run, {})));
  };
  for (const Value& letter : letters) {
    if (const Int code = letter.as_int(); code.is_immediate()) {
      run += static_cast<char32_t>(code.immediate());
    } else {
      end_run();
      parts.push_back(terms_.write_letter(code));
    }
  }
  end_run();
  return parts.empty() ? empty_of(Kind::kStr) : chain(parts, "+", Level::kSum);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Listed& items, const Int& /*size*/) {
  if (kind == Kind::kStr) return write_text(items);
  if (kind == Kind::kBytes) {
    const auto letters = constant_text(make_sequence(kind, Sequence(items)));
    if (letters) return text_literal(kind, *letters);
    return names_.call("bytes", write_form(Kind::kList, items, 0).text);
  }
  std::vector<std::string> texts;
  for (const Value& item : items) texts.push_back(write(item).text);
  return display(kind, texts);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Packed& text, const Int& size) {
  return write_form(kind, *Sequence(text.letters).items(), size);
}

Phrase ExpressionWriter::write_part(const SymbolicInput& place, const std::vector<Int>& indices,
                                    Kind kind) {
  return terms_.write_place(place, std::vector<Term>(indices.begin(), indices.end()),
                            empty_of(kind));
}

Phrase ExpressionWriter::write_deferred(const Deferred& part) {
  for (const NamedObject& named : heap().named_objects()) {
    if (is_or_is_option_of(named.place, *part.place) &&
        std::ranges::equal(part.indices, named.indices, TermSame())) {
      return write(named.object);
    }
  }
  return terms_.write_place(*part.place,
                            std::vector<Term>(part.indices.begin(), part.indices.end()), {"None"});
}

std::vector<ExpressionWriter::Change> ExpressionWriter::changed_objects(
    const SymbolicInput& items, const std::vector<Int>& indices) {
  std::vector<Change> changes;
  for (const NamedObject& named : heap().named_objects()) {
    if (!is_or_is_option_of(named.place, items) ||
        !std::ranges::equal(indices, std::span(named.indices).first(indices.size()), TermSame())) {
      continue;
    }
    Phrase now = write(named.object);
    if (now.text != write_part(*named.place, named.indices, named.object.kind()).text) {
      changes.emplace_back(named.indices.back(), std::move(now));
    }
  }
  return changes;
}

/// Later changes win.
Phrase ExpressionWriter::with_changes(Kind kind, const Phrase& base,
                                      std::span<const Change> changes) {
  if (changes.empty()) return base;
  const bool is_name = base.text.find_first_of(" (") == std::string::npos;
  if (changes.size() == 1 && is_name && kind == Kind::kList) {
    const auto& [index, item] = changes.front();
    std::vector<Phrase> parts;
    if (!same(index, Int(0)))
      parts.push_back(suffixed(base, "[:" + terms_.write(index).text + ']'));
    parts.push_back({'[' + item.text + ']'});
    parts.push_back(suffixed(base, '[' + terms_.write(index + 1).text + ":]"));
    return chain(parts, "+", Level::kSum);
  }
  std::vector<std::string> entries;
  for (const auto& [index, item] : changes) {
    entries.push_back(terms_.write(index).text + ": " + item.text);
  }
  const std::string position = names_.local("at", 0);
  const std::string old = names_.local("old", 0);
  return collected(
      kind,
      fmt::format("{0}.get({1}, {2}) for {1}, {2} in {3}", display(Kind::kDict, entries).text,
                  position, old, names_.call("enumerate", base.text).text),
      true);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Input& input, const Int& /*size*/) {
  const Kind own = input.place->type().kind;
  const Phrase whole = converted(write_part(*input.place, input.indices, own), own, kind);
  return with_changes(kind, whole, changed_objects(input.place->part(0), input.indices));
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Stored& stored, const Int& /*size*/) {
  const Phrase base = write_node(kind, below_stores(stored.base.node()));
  std::vector<Change> changes;
  for (const auto* each = &stored; each;
       each = std::get_if<Node::Stored>(&each->base.node().form)) {
    changes.emplace_back(each->index, write_item(kind, each->item));
  }
  std::ranges::reverse(changes);
  return with_changes(kind, base, changes);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Sliced& sliced, const Int& size) {
  Phrase base = write_node(kind, sliced.base.node());
  const Int extent = sliced.base.size();
  const auto text_of = [&](const std::optional<Int>& bound) {
    return bound ? terms_.write(*bound).text : "";
  };
  if (same(sliced.stride, Int(1))) {
    const SliceBounds bounds = simplest_bounds(knowledge_, extent, sliced.start, size);
    if (!bounds.low && !bounds.high) return base;
    return suffixed(base, fmt::format("[{}:{}]", text_of(bounds.low), text_of(bounds.high)));
  }
  const Int beyond = sliced.start + size * sliced.stride;
  const bool ascends = (sliced.stride > 0).is_true();
  const bool descends = (sliced.stride < 0).is_true();
  const bool from_edge = (ascends && knowledge_.entails(sliced.start == 0)) ||
                         (descends && knowledge_.entails(sliced.start == extent - 1));
  const bool to_edge = (ascends && knowledge_.entails(sliced.start >= 0 && beyond >= extent)) ||
                       (descends && from_edge && knowledge_.entails(beyond < 0));
  std::string suffix =
      fmt::format("[{}::{}]", from_edge ? "" : text_of(sliced.start), text_of(sliced.stride));
  if (!to_edge) suffix += fmt::format("[:{}]", text_of(size));
  return suffixed(base, suffix);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Joined& joined, const Int& /*size*/) {
  const std::vector<Phrase> parts{write_node(kind, joined.left.node()),
                                  write_node(kind, joined.right.node())};
  return chain(parts, "+", Level::kSum);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Repeated& repeated,
                                    const Int& /*size*/) {
  // A negative count repeats nothing, so `max(count, 0)` is the count.
  Int times = repeated.times;
  if (op_of(times) == Op::kSelect) {
    for (const Term& option : operands_of(repeated.times).subspan(1)) {
      if (same(repeated.times, max(Int(option), 0))) times = Int(option);
    }
  }
  const Phrase base = write_node(kind, repeated.base.node());
  return infix(base, "*", Level::kProduct, terms_.write(times));
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Selected& selected,
                                    const Int& /*size*/) {
  if (const std::optional<bool> holds = knowledge_.known(selected.condition)) {
    return write_node(kind, (*holds ? selected.if_true : selected.if_false).node());
  }
  const auto under = [&](const Bool& fact, const Sequence& items) {
    const Knowledge::Assuming assuming(knowledge_, fact);
    return write_node(kind, items.node());
  };
  const Phrase test = terms_.write(selected.condition);
  const Phrase first = under(selected.condition, selected.if_true);
  return conditional(test, first, under(!selected.condition, selected.if_false));
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Counting& counting, const Int& size) {
  std::vector<std::string> arguments{terms_.write(counting.start).text,
                                     terms_.write(counting.start + size * counting.stride).text};
  if (!same(counting.stride, Int(1))) arguments.push_back(terms_.write(counting.stride).text);
  return converted(names_.call("range", comma_separated(arguments)), Kind::kRange, kind);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Mapped& mapped, const Int& /*size*/) {
  const Phrase base = write_node(kind, mapped.base.node());
  const std::string name = names_.local("c", 0);
  const bool is_text = kind == Kind::kStr;
  const Phrase image = terms_.write_image(mapped.image, mapped.variable, name, is_text, is_text);
  return collected(kind, fmt::format("{} for {} in {}", image.text, name, base.at(Level::kOr)),
                   true);
}

Phrase ExpressionWriter::write_form(Kind kind, const Node::Numeral& numeral, const Int& /*size*/) {
  const std::string number = terms_.write(numeral.number).text;
  const char letter = numeral.radix == 2 ? 'b' : numeral.radix == 8 ? 'o' : 'x';
  const Phrase text = numeral.radix == 10
                          ? names_.call("str", number)
                          : names_.call("format", fmt::format("{}, '{}'", number, letter));
  return converted(text, Kind::kStr, kind);
}

Phrase ExpressionWriter::write_symbolic_table(Kind kind, const HashTable& table) {
  const SymbolicEntries& entries = *table.symbolic();
  const SymbolicInput& place = entries.place();
  const bool is_dict = kind == Kind::kDict;
  const auto key_at = [&](const Int& position) {
    std::vector<Term> indices(entries.indices().begin(), entries.indices().end());
    indices.push_back(position);
    if (has_facet(position, SymbolicInput::Facet::kPosition)) {
      return terms_.write(operands_of(position).back()).text;
    }
    return terms_.write_place(place.part(0), indices, {"None"}).text;
  };

  Phrase start = write_part(place, entries.indices(), place.type().kind);
  std::vector<std::string> parts{(is_dict ? "**" : "*") + start.at(Level::kBitOr)};
  if (is_dict) {
    for (const auto& [position, value] : changed_objects(place.part(1), entries.indices())) {
      parts.push_back(key_at(position) + ": " + value.text);
    }
    for (const auto& [position, value] : entries.overwrites()) {
      parts.push_back(key_at(position) + ": " + write(value).text);
    }
  }
  if (!entries.removed().empty()) {
    std::vector<std::string> gone;
    for (const Int& position : entries.removed()) gone.push_back(key_at(position));
    if (!is_dict && kind == place.type().kind && table.entries().empty()) {
      return infix(start, "-", Level::kSum, display(Kind::kSet, gone));
    }
    const std::string key = names_.local("key", 0);
    const std::string item = names_.local("item", 0);
    const std::string all = display(is_dict ? Kind::kDict : Kind::kSet, parts).text;
    const std::string kept =
        is_dict ? fmt::format("**{{{0}: {1} for {0}, {1} in {2}.items() if {0} not in {3}}}", key,
                              item, all, display(Kind::kTuple, gone).text)
                : fmt::format("*({} - {})", all, display(Kind::kSet, gone).text);
    parts = {kept};
  }
  for (std::string& entry : listed_entries(kind, table)) parts.push_back(std::move(entry));
  if (parts.size() > 1 || !entries.removed().empty()) return display(kind, parts);
  return kind == place.type().kind ? start : names_.call(constructor_of(kind), start.text);
}

}  // namespace everypath::unparse
