#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/memory/heap.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/symbolic/symbolic_input.h"
#include "model/tables/hash_table.h"
#include "model/value.h"
#include "unparse/phrase.h"
#include "unparse/shown.h"
#include "unparse/witnesses/witness.h"

namespace everypath::unparse {

/// Writes the structure of a value. What may be symbolic in it is left to a subclass.
class ValueWriter {
 public:
  ValueWriter(const ValueWriter&) = delete;
  ValueWriter& operator=(const ValueWriter&) = delete;

  /// What holds itself, or is nested without measure, is cut short with `...`.
  Phrase write(const Value& value);
  /// As in `shown_value`.
  void hide_foreign_attributes(ForeignText text_of) { foreign_text_ = std::move(text_of); }

 protected:
  explicit ValueWriter(Step& step) : step_(step) {}
  ~ValueWriter() = default;

  virtual Phrase write_term(const Term& term) = 0;
  /// Of the `kind` str, bytes, tuple or list.
  virtual Phrase write_sequence(Kind kind, const Sequence& items) = 0;
  /// A table that started with symbolic entries.
  virtual Phrase write_symbolic_table(Kind kind, const HashTable& table) = 0;
  virtual Phrase write_deferred(const Deferred& part) = 0;

  /// Each is `key: value`, or a member of a set.
  std::vector<std::string> listed_entries(Kind kind, const HashTable& table);
  [[nodiscard]] const Heap& heap() const { return step_.heap(); }

 private:
  /// Reads an object even if it is tainted.
  template <typename T>
  const T& peek(const Value& object) {
    if ((object.ref() & Step::kPreludeBit) != 0) return step_.read<T>(object);
    return static_cast<const T&>(heap().at(object.ref()));
  }

  Phrase write_container(const Value& value);
  Phrase write_range(const Range& range);
  Phrase write_alias(const Alias& alias);
  Phrase write_instance(const Instance& instance);
  std::optional<std::string> enum_member(const Instance& instance);
  std::vector<std::string> constructor_arguments(const Instance& instance);
  std::optional<std::vector<std::string>> named_tuple_fields(const Instance& instance);
  std::vector<std::string> write_each(Values values);
  std::string class_name(const Value& type);
  const Value* class_attribute(const Value& type, Name name);

  Step& step_;
  ForeignText foreign_text_;
  std::vector<Value> open_;  // the containers being written, outermost first
  std::size_t containers_written_ = 0;
};

std::string comma_separated(std::span<const std::string> items);
/// `[a, b]`, `(a,)`, `{a: b}`, `set()` and so on.
Phrase display(Kind kind, std::span<const std::string> items);
/// A value of a type, given the texts of its parts. That of a part that is left out is empty.
std::string compose(const SymbolicType& type, std::span<const std::string> parts,
                    NameWriter name_of);
/// The same by another notation.
std::string fill(const Notation& notation, const SymbolicType& type,
                 std::span<const std::string> parts, NameWriter name_of);
/// A str or bytes of constant code points.
Phrase text_literal(Kind kind, const std::u32string& letters);

}  // namespace everypath::unparse
