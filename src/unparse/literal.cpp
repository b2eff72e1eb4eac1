// Values as they are under a model, read without a fork and without touching the heap.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "model/symbolic/symbolic_input.h"
#include "term/bigint.h"
#include "term/rewriting/substitute.h"
#include "unparse/shown.h"
#include "unparse/unparser.h"
#include "unparse/value_writer.h"
#include "unparse/witnesses/input_part.h"

namespace everypath {
namespace unparse {
namespace {

/// A model may make a sequence too long to write out.
constexpr std::int64_t kMostSymbolicItems = 1 << 20;

using Item = std::variant<Value, InputPart>;

/// Finds one item of a sequence, by walking down the operations that made it.
class ItemSearch {
 public:
  ItemSearch(const Model& model, const Sequence& items, Int index)
      : model_(model), node_(&items.node()), index_(std::move(index)) {}

  Item run() && {
    while (!found_) std::visit([this](const auto& form) { enter(form); }, node_->form);
    for (auto mapping = mappings_.rbegin(); mapping != mappings_.rend(); ++mapping) {
      found_ = Value(Int(substitute((*mapping)->image, (*mapping)->variable, number_of(*found_))));
    }
    return *std::move(found_);
  }

  static Int number_of(const Item& item) {
    const auto* part = std::get_if<InputPart>(&item);
    return part ? Int(part->place->value(part->indices)) : std::get<Value>(item).as_int();
  }

 private:
  void descend(const Sequence& part, const Int& index) {
    node_ = &part.node();
    index_ = model_.evaluate(index);
  }

  /// A model that does not fit the path can lead outside the items.
  [[nodiscard]] std::optional<std::size_t> position_below(std::size_t size) const {
    if (!(0 <= index_ && index_ < size).is_true()) return std::nullopt;
    return static_cast<std::size_t>(index_.immediate());
  }

  void enter(const SequenceNode::Listed& items) {
    const std::optional<std::size_t> at = position_below(items.size());
    found_ = at ? items[*at] : Value(Int(0));
  }
  void enter(const SequenceNode::Packed& /*text*/) { enter(*Sequence(*node_).items()); }
  void enter(const SequenceNode::Input& input) {
    found_ = InputPart{input.place, input.indices}.item(0, index_);
  }
  void enter(const SequenceNode::Stored& stored) {
    if (model_.satisfies(stored.index == index_)) found_ = stored.item;
    node_ = &stored.base.node();
  }
  void enter(const SequenceNode::Sliced& sliced) {
    descend(sliced.base, sliced.start + index_ * sliced.stride);
  }
  void enter(const SequenceNode::Joined& joined) {
    const Int border = model_.evaluate(joined.left.size());
    const bool is_left = (index_ < border).is_true();
    descend(is_left ? joined.left : joined.right, is_left ? index_ : index_ - border);
  }
  void enter(const SequenceNode::Repeated& repeated) {
    descend(repeated.base, floor_mod(index_, repeated.base.size()));
  }
  void enter(const SequenceNode::Selected& selected) {
    descend(model_.satisfies(selected.condition) ? selected.if_true : selected.if_false, index_);
  }
  void enter(const SequenceNode::Counting& counting) {
    found_ = Value(counting.start + index_ * counting.stride);
  }
  void enter(const SequenceNode::Mapped& mapped) {
    mappings_.push_back(&mapped);
    node_ = &mapped.base.node();
  }
  void enter(const SequenceNode::Numeral& numeral) {
    const Int number = model_.evaluate(numeral.number);
    const std::string text = number.is_constant() ? to_mpz(number).get_str(numeral.radix) : "";
    const std::optional<std::size_t> at = position_below(text.size());
    found_ = Value(Int(at ? text[*at] : '0'));
  }

  const Model& model_;
  const SequenceNode* node_;
  Int index_;
  std::vector<const SequenceNode::Mapped*> mappings_;
  std::optional<Item> found_;
};

class LiteralWriter final : public ValueWriter {
 public:
  LiteralWriter(Step& step, const Model& model) : ValueWriter(step), model_(model) {}

 private:
  Phrase write_term(const Term& term) override {
    const Term value = term.is_constant() ? term : model_.evaluate(term);
    return value.is_constant() ? constant_phrase(value) : Phrase{"..."};
  }

  Phrase write_sequence(Kind kind, const Sequence& items) override {
    if (const auto text = packed_text({kind, items.node()})) {
      return text_literal(kind, std::u32string(*text));
    }
    const std::vector<Value>* listed = items.items();
    const std::optional<std::int64_t> size = listed ? std::ssize(*listed) : count(items.size());
    if (!size) return {"..."};
    const bool is_text = kind == Kind::kStr || kind == Kind::kBytes;
    std::u32string letters;
    std::vector<std::string> texts;
    for (std::int64_t at = 0; at < *size; ++at) {
      const Item item = listed ? (*listed)[at] : ItemSearch(model_, items, at).run();
      if (is_text) {
        const Int letter = model_.evaluate(ItemSearch::number_of(item));
        letters += static_cast<char32_t>(letter.small().value_or('?'));
      } else {
        texts.push_back(write_item(item));
      }
    }
    return is_text ? text_literal(kind, letters) : display(kind, texts);
  }

  Phrase write_symbolic_table(Kind kind, const HashTable& table) override {
    return write_table(kind, *table.symbolic(), listed_entries(kind, table));
  }

  Phrase write_deferred(const Deferred& part) override {
    return write_part({part.place, part.indices});
  }

  Phrase write_table(Kind kind, const SymbolicEntries& entries, std::vector<std::string> later) {
    const InputPart whole{&entries.place(), entries.indices()};
    const std::optional<std::int64_t> extent = count(entries.extent());
    if (!extent) return {"..."};
    std::vector<std::string> texts;
    for (std::int64_t at = 0; at < *extent; ++at) {
      if (model_.satisfies(entries.is_removed(at))) continue;
      texts.push_back(write_part(whole.item(0, at)).text);
      if (kind != Kind::kDict) continue;
      Item value = whole.item(1, at);
      for (const SymbolicEntries::Overwrite& overwrite : entries.overwrites()) {
        if (model_.satisfies(overwrite.position == at)) value = overwrite.value;
      }
      texts.back() += ": " + write_item(value);
    }
    texts.insert(texts.end(), later.begin(), later.end());
    return display(kind, texts);
  }

  [[nodiscard]] std::optional<std::int64_t> count(const Int& size) const {
    const std::optional<std::int64_t> value = model_.evaluate(size).small();
    return value > kMostSymbolicItems ? std::nullopt : value;
  }

  std::string write_item(const Item& item) {
    const auto* part = std::get_if<InputPart>(&item);
    return (part ? write_part(*part) : write(std::get<Value>(item))).text;
  }

  /// The object that stands for the part, if the program has read it; it may have changed since.
  [[nodiscard]] const Value* object_at(const InputPart& part) const {
    const auto agree = [&](const Int& a, const Int& b) { return model_.satisfies(a == b); };
    for (const NamedObject& named : heap().named_objects()) {
      if (named.place == part.place && named.object.is_on_heap() &&
          std::ranges::equal(named.indices, part.indices, agree)) {
        return &named.object;
      }
    }
    return nullptr;
  }

  Phrase write_part(const InputPart& part) {
    if (const Value* object = object_at(part)) return write(*object);
    const SymbolicInput& place = *part.place;
    const SymbolicType& type = place.type();
    switch (type.form) {
      case SymbolicType::Form::kConstant:
        return {type.text};
      case SymbolicType::Form::kBool:
      case SymbolicType::Form::kInt:
      case SymbolicType::Form::kFloat:
        return write_term(place.value(part.indices));
      case SymbolicType::Form::kSequence:
        return write_sequence(type.kind, Sequence::input(place, part.indices));
      case SymbolicType::Form::kTable:
        return write_table(type.kind, SymbolicEntries(place, part.indices), {});
      case SymbolicType::Form::kUnion:
        if (type.parts.empty()) break;
        return write_part(part.part(count(place.option(part.indices)).value_or(0)));
      case SymbolicType::Form::kPointer:
        break;
      default:
        return {compose(type, write_parts(part), kLocalName)};
    }
    return {"..."};
  }

  std::vector<std::string> write_parts(const InputPart& whole) {
    std::vector<std::string> texts;
    for (const InputPart& part : whole.parts_under(model_)) {
      const bool is_left_out = witness_at(*part.place, model_, part.indices).type->is_default;
      texts.push_back(is_left_out ? "" : write_part(part).text);
    }
    return texts;
  }

  const Model& model_;
};

}  // namespace
}  // namespace unparse

std::string literal_of(Step& step, const Value& value) { return literal_of(step, value, Model()); }

std::string literal_of(Step& step, const Value& value, const Model& model) {
  return unparse::LiteralWriter(step, model).write(value).text;
}

std::string shown_value(Step& step, const Value& value, ForeignText text_of) {
  const Model model{};
  unparse::LiteralWriter writer(step, model);
  writer.hide_foreign_attributes(std::move(text_of));
  return writer.write(value).text;
}

}  // namespace everypath
