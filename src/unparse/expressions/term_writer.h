#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/symbolic/symbolic_input.h"
#include "support/function_ref.h"
#include "term/inspect.h"
#include "term/term.h"
#include "unparse/expressions/knowledge.h"
#include "unparse/expressions/names.h"
#include "unparse/expressions/searches.h"
#include "unparse/phrase.h"

namespace everypath::unparse {

/// Writes terms as Python that never raises where the knowledge holds. Terms are total and Python
/// is not, so an operation that the knowledge does not show to be safe gets a guard of its own.
class TermWriter {
 public:
  /// `axioms` is the path that says what fresh symbols mean.
  TermWriter(Names& names, Knowledge& knowledge, const Path& axioms)
      : names_(names), knowledge_(knowledge), axioms_(axioms) {}

  /// A term of any size or depth.
  Phrase write(const Term& term);
  /// The str of one character that has this code point.
  Phrase write_letter(const Int& code);
  /// The same two, where `variable` is a local called `name`; a letter is held as a str.
  Phrase write_image(const Int& image, const Int& variable, const std::string& name,
                     bool from_letter, bool to_letter);
  /// A part of a symbolic value, or `otherwise` where there is no such part.
  Phrase write_place(const SymbolicInput& place, std::span<const Term> indices,
                     const Phrase& otherwise);

  /// How many guards had to be added so far.
  [[nodiscard]] std::size_t guards_added() const { return guards_added_; }

 private:
  /// The way to a part of a symbolic value, and what must hold for it to be there.
  struct Access {
    Phrase text;
    std::vector<Phrase> guards;
  };

  // term_writer.cpp: numbers
  Phrase with_shared_named(const Term& root, FunctionRef<Phrase()> write_root);
  Phrase phrase(const Term& term);
  Phrase sum(const LinearForm& form);
  Phrase product(const Term& term);
  Phrase division(const Term& term);
  Phrase selection(const Term& term);
  Phrase either(const Bool& test, FunctionRef<Phrase()> if_true, FunctionRef<Phrase()> if_false);
  Phrase over_range(const Term& binder, std::string_view function, bool negates_body);
  std::string generator(const Term& binder, FunctionRef<Term(const Term& body)> part, bool filters);
  Phrase searched(const Term& symbol, const Search& search);
  std::optional<Phrase> wrapped_index(const Bool& test, const Int& first, const Int& second);
  Phrase float_operation(const Term& term);
  Phrase rounding(const Float& number, Rounding mode);
  Phrase guarded(const Bool& safe, Phrase value, const Phrase& guard, const Phrase& otherwise);

  // condition_writer.cpp
  Phrase condition(const Term& atom, bool holds);
  Phrase junction(std::span<const Term> parts, bool holds);
  Phrase integer_comparison(const Term& atom, bool holds);
  std::optional<Phrase> special_comparison(const Int& subject, const Int& limit, bool is_equation,
                                           bool holds);
  std::optional<Phrase> letter_comparison(const LinearForm& subject, const Int& limit,
                                          bool is_equation, bool holds);
  Phrase float_comparison(const Term& atom, bool holds);

  // place_writer.cpp
  Phrase application(const Term& term);
  Phrase open_function(const Term& term);
  Access access(const SymbolicInput& place, std::span<const Term> indices);
  void access_item(Access& way, const SymbolicInput& sequence, std::span<const Term> indices);
  void access_entry(Access& way, const SymbolicInput& entry, std::span<const Term> indices);
  Int written_index(const Int& position, const Int& size);
  Phrase finish(const Access& way, Phrase value, const Phrase& otherwise);
  Phrase option_test(const SymbolicInput& choice, std::span<const Term> indices,
                     const Phrase& object, std::size_t option, bool holds);
  Phrase option_comparison(const Term& subject, FunctionRef<bool(std::size_t)> admits);
  Phrase key_test(const Term& position, bool holds);
  [[nodiscard]] bool is_letter(const Term& code) const;
  Phrase letter(const Int& code);
  Phrase looked_up(const Term& lookup);

  Names& names_;
  Knowledge& knowledge_;
  const Path& axioms_;
  TermMap<std::string> locals_;         // bound variables, and subterms that were given a name
  TermMap<std::string> letter_locals_;  // variables that Python holds as a str
  std::size_t binder_depth_ = 0;
  std::size_t searches_open_ = 0;
  std::size_t names_given_ = 0;
  std::size_t guards_added_ = 0;
};

/// Where the symbol of an application comes from; null for any other term.
const SymbolOrigin* origin_of(const Term& term);
bool has_facet(const Term& term, SymbolicInput::Facet facet);

}  // namespace everypath::unparse
