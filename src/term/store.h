#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "support/rc.h"
#include "term/term.h"

namespace everypath {

class TermStore;
class NodeTable;

/// An unknown value, or an unknown function of integers.
struct SymbolSpec {
  std::string name;
  Sort sort = Sort::kInt;
  unsigned arity = 0;
  /// Bounds that hold for every application, such as 0 for a length.
  std::optional<std::int64_t> lower;
  std::optional<std::int64_t> upper;
  /// Where the symbol came from, for whoever prints it.
  Rc<const Counted> origin;
};

/// What all the handles of one symbol share.
struct SymbolRecord : Counted {
  ~SymbolRecord() override;

  SymbolSpec spec;
  std::size_t hash = 0;
  std::uint64_t serial = 0;
  TermStore* store = nullptr;
};

/// A cheap handle to a symbol.
class Symbol {
 public:
  /// No symbol; it may only be assigned to.
  Symbol() = default;
  explicit Symbol(Rc<const SymbolRecord> record) : record_(std::move(record)) {}

  /// The symbol's value at `arguments`, which must be as many as its arity.
  Term operator()(std::span<const Int> arguments = {}) const;
  Term operator()(const Int& argument) const { return (*this)(std::span(&argument, 1)); }

  [[nodiscard]] const SymbolSpec& spec() const { return record_->spec; }
  [[nodiscard]] std::size_t hash() const { return record_->hash; }
  /// Counts up in the order in which the store made its symbols.
  [[nodiscard]] std::uint64_t serial() const { return record_->serial; }
  friend bool operator==(const Symbol&, const Symbol&) = default;

 private:
  Rc<const SymbolRecord> record_;
};

struct SymbolHash {
  std::size_t operator()(const Symbol& symbol) const { return symbol.hash(); }
};

/// Keeps one node for each distinct symbolic term, for as long as something refers to it.
/// Terms may outlive their store, but nothing can be built from them then.
class TermStore {
 public:
  TermStore();
  TermStore(const TermStore&) = delete;
  TermStore& operator=(const TermStore&) = delete;
  ~TermStore();

  /// The symbol with this name, sort, arity and bounds. If it exists it keeps its first origin.
  Symbol symbol(SymbolSpec spec);
  /// An integer that is as free as a symbol until a binder of term/folding/binder.h binds it.
  Int bound_variable(unsigned id);
  /// A variable that differs from every other one.
  Int fresh_variable();

  /// The number of symbolic nodes alive.
  [[nodiscard]] std::size_t size() const;
  /// For use inside `term`.
  [[nodiscard]] NodeTable& nodes() { return *nodes_; }

 private:
  friend SymbolRecord;
  struct Symbols;

  std::unique_ptr<NodeTable> nodes_;
  std::unique_ptr<Symbols> symbols_;
  std::int64_t fresh_variables_ = 0;
};

}  // namespace everypath
