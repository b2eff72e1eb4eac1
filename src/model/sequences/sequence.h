#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/memory/heap.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

class SequenceNode;

/// The items of a tuple, list, str or bytes. Those of a str or bytes are ints.
///
/// While its length is a constant it is a vector, or a string if it is constant text. Otherwise it
/// is a tree of the operations that made it, which is resolved when an item is read.
class Sequence {
 public:
  Sequence();
  explicit Sequence(std::vector<Value> items);
  explicit Sequence(std::u32string letters);
  explicit Sequence(const SequenceNode& node);
  /// The items of `place`, which is a symbolic sequence.
  static Sequence input(const SymbolicInput& place, std::vector<Int> indices);

  [[nodiscard]] const SequenceNode& node() const { return *node_; }
  [[nodiscard]] Int size() const;
  /// The items if they are known one by one, else null. It unpacks text, so try `packed` first.
  [[nodiscard]] const std::vector<Value>* items() const;
  /// The letters of constant text, else null.
  [[nodiscard]] const std::u32string* packed() const;
  /// Whether `items` would give them.
  [[nodiscard]] bool is_listed() const;
  /// The item at an index that is known to be in [0, size). It forks only if the candidates
  /// cannot be merged into one value.
  [[nodiscard]] Value at(Step& step, const Int& index) const;
  /// The same, or nothing if it would have to fork.
  [[nodiscard]] std::optional<Value> merged_at(Step& step, const Int& index) const;
  /// The items one by one. The path forks over the lengths.
  [[nodiscard]] std::vector<Value> enumerate(Step& step) const;

  // These change a vector in place if nothing else shares it.
  void append(Value item);
  void store(const Int& index, Value item);
  /// Puts `items` in place of [low, high), where `0 <= low <= high <= size`.
  void replace(const Int& low, const Int& high, const Sequence& items);
  void erase(const Int& low, const Int& high);

 private:
  /// Runs `change` on the vector, which is copied first if it is shared.
  void edit_items(FunctionRef<void(std::vector<Value>&)> change);

  Rc<SequenceNode> node_;
};

Sequence join(const Sequence& left, const Sequence& right);
/// `count` items from `start` on, `stride` apart. All lie inside `base`, and `count >= 0`.
Sequence slice(const Sequence& base, const Int& start, const Int& stride, const Int& count);
/// `times >= 0`.
Sequence repeat(Step& step, const Sequence& base, const Int& times);
Sequence select(const Bool& condition, const Sequence& if_true, const Sequence& if_false);

class SequenceNode final : public Immutable {
 public:
  using Listed = std::vector<Value>;
  /// The letters of a str or bytes, where all are constants.
  struct Packed {
    std::u32string letters;
    mutable Rc<const SequenceNode> unpacked;  // `Listed`, once someone has asked for that
  };
  struct Input {
    const SymbolicInput* place;
    std::vector<Int> indices;  // where the sequence lies in its root
  };
  struct Stored {
    Sequence base;
    Int index;
    Value item;
  };
  struct Sliced {
    Sequence base;
    Int start;
    Int stride;
  };
  struct Joined {
    Sequence left;
    Sequence right;
  };
  struct Repeated {
    Sequence base;
    Int times;
  };
  struct Selected {
    Bool condition;
    Sequence if_true;
    Sequence if_false;
  };
  /// The ints `start`, `start + stride` and so on.
  struct Counting {
    Int start;
    Int stride;
  };
  /// For each int of `base`, the term `image` with that int in place of `variable`.
  struct Mapped {
    Sequence base;
    Int variable;
    Int image;
  };
  /// The code points of the digits of `number`, after a minus sign if it has one.
  struct Numeral {
    Int number;
    int radix;
  };
  using Form = std::variant<Listed, Packed, Input, Stored, Sliced, Joined, Repeated, Selected,
                            Counting, Mapped, Numeral>;

  SequenceNode(Form made_as, Int length) : form(std::move(made_as)), size(std::move(length)) {}
  explicit SequenceNode(Listed items) : form(std::move(items)), size(listed()->size()) {}
  explicit SequenceNode(std::u32string letters)
      : form(Packed{std::move(letters), {}}), size(std::get<Packed>(form).letters.size()) {}
  /// Its own items, and as a tuple each sequence that it is made of.
  void for_each_value(ValueVisitor visit) const override;

  [[nodiscard]] const Listed* listed() const { return std::get_if<Listed>(&form); }

  Form form;
  Int size;
};

// A node is written only by its sole owner, so sharing one that is constant is safe.
inline Sequence::Sequence(const SequenceNode& node)
    : node_(const_cast<SequenceNode*>(&node)) {}  // NOLINT(*-const-cast)

inline Int Sequence::size() const { return node_->size; }

inline const std::u32string* Sequence::packed() const {
  const auto* text = std::get_if<SequenceNode::Packed>(&node_->form);
  return text ? &text->letters : nullptr;
}

struct List final : Cloneable<List> {
  explicit List(Sequence content);
  void for_each_value(ValueVisitor visit) const override;

  Sequence items;
};

struct Range final : Immutable {
  Range(Int first, Int limit, Int step) : start(first), stop(limit), stride(step) {}
  void for_each_value(ValueVisitor visit) const override;

  Int start;
  Int stop;
  Int stride;  // never zero
};

struct Slice final : Immutable {
  Slice(Value first, Value limit, Value step) : start(first), stop(limit), stride(step) {}
  void for_each_value(ValueVisitor visit) const override;

  Value start;
  Value stop;
  Value stride;
};

/// A str, bytes or tuple.
Value make_sequence(Kind kind, const Sequence& items);
/// A str or bytes.
Value make_text(Kind kind, std::u32string letters);
/// A str of one character.
Value make_letter(const Int& code);
Value make_tuple(std::vector<Value> items);
Value make_list(Step& step, Sequence items);
Value make_slice(Value start, Value stop, Value stride);
Value make_str(std::u32string_view text);
Value make_str(std::string_view utf8);
Value make_bytes(std::string_view bytes);

/// What a str, bytes, tuple, list or range holds now. A str's items are code points.
Sequence items_of(Step& step, const Value& sequence);
/// The same as iteration gives them, if `value` is of one of these types.
struct IndexedView {
  Sequence items;
  bool is_text = false;

  [[nodiscard]] Value at(Step& step, const Int& index) const;
};
std::optional<IndexedView> indexed_view(Step& step, const Value& value);
/// The text of a str or bytes whose length and characters are all constants.
std::optional<std::u32string> constant_text(const Value& text);
/// The same without a copy, and nothing for a value of any other kind.
inline std::optional<std::u32string_view> packed_text(const Value& text) {
  if (!text.is(Kind::kStr) && !text.is(Kind::kBytes)) return std::nullopt;
  const auto* packed = std::get_if<SequenceNode::Packed>(&text.as<SequenceNode>().form);
  return packed ? std::optional<std::u32string_view>(packed->letters) : std::nullopt;
}

}  // namespace everypath
