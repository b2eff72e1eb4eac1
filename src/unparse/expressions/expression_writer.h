#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "unparse/expressions/knowledge.h"
#include "unparse/expressions/names.h"
#include "unparse/expressions/term_writer.h"
#include "unparse/value_writer.h"

namespace everypath::unparse {

/// Writes a symbolic value as the Python that computes it from the inputs.
class ExpressionWriter final : public ValueWriter {
 public:
  ExpressionWriter(Step& step, Names& names, Knowledge& knowledge, const Path& path)
      : ValueWriter(step), names_(names), knowledge_(knowledge), terms_(names, knowledge, path) {}

 private:
  /// An index, and what is there instead of the original item.
  using Change = std::pair<Int, Phrase>;

  Phrase write_term(const Term& term) override { return terms_.write(term); }
  Phrase write_sequence(Kind kind, const Sequence& items) override;
  Phrase write_symbolic_table(Kind kind, const HashTable& table) override;
  Phrase write_deferred(const Deferred& part) override;

  Phrase write_node(Kind kind, const SequenceNode& node);
  Phrase write_form(Kind kind, const SequenceNode::Listed& items, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Packed& text, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Input& input, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Stored& stored, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Sliced& sliced, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Joined& joined, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Repeated& repeated, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Selected& selected, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Counting& counting, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Mapped& mapped, const Int& size);
  Phrase write_form(Kind kind, const SequenceNode::Numeral& numeral, const Int& size);

  Phrase write_text(const std::vector<Value>& letters);
  Phrase write_item(Kind kind, const Value& item);
  Phrase write_part(const SymbolicInput& place, const std::vector<Int>& indices, Kind kind);
  /// The objects inside a symbolic container that no longer are what they were.
  std::vector<Change> changed_objects(const SymbolicInput& items, const std::vector<Int>& indices);
  Phrase with_changes(Kind kind, const Phrase& base, std::span<const Change> changes);
  /// Of the `kind`, from a generator expression or any other iterable.
  Phrase collected(Kind kind, const std::string& items, bool is_generator);
  Phrase converted(const Phrase& sequence, Kind from, Kind to);

  Names& names_;
  Knowledge& knowledge_;
  TermWriter terms_;
  std::map<std::pair<const SequenceNode*, Kind>, std::string> named_;
  std::size_t names_given_ = 0;
};

}  // namespace everypath::unparse
