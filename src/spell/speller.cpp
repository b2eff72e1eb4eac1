#include "spell/speller.h"

#include <optional>

#include "spell/conjuncts.h"
#include "spell/expression_writer.h"
#include "spell/knowledge.h"
#include "spell/names.h"
#include "spell/term_writer.h"

namespace everypath {
namespace spell {
namespace {

/// Writes conjuncts so that each is safe where those before it hold. One that would need a guard
/// of its own waits, in case a later conjunct is that guard.
Phrase write_conjunction(Names& names, Knowledge knowledge, const Path& path,
                         std::vector<Bool> pending) {
  TermWriter writer(names, knowledge, path);
  std::vector<Phrase> written;
  for (bool may_wait = true; !pending.empty();) {
    std::vector<Bool> waiting;
    for (const Bool& conjunct : pending) {
      const std::size_t guards = writer.guards_added();
      Phrase phrase = writer.write(conjunct);
      if (may_wait && writer.guards_added() > guards && &conjunct != &pending.back()) {
        waiting.push_back(conjunct);
        continue;
      }
      if (phrase.text != "True") written.push_back(std::move(phrase));
      knowledge.learn(conjunct);
    }
    pending = std::move(waiting);
    may_wait = false;
  }
  return all_of(written);
}

}  // namespace
}  // namespace spell

struct Speller::Parts {
  std::string conjunction(const Path& path, std::size_t from) {
    const Path given = path.prefix(from);
    std::vector<Bool> conjuncts = spell::essential_conjuncts(solver, given, path.facts(from));
    return spell::write_conjunction(names, {solver, given}, path, std::move(conjuncts)).text;
  }

  Solver& solver;
  spell::Names names = {};
  /// The nodes of a tree come in runs that have one path.
  std::optional<std::pair<Path, std::string>> last_condition = {};
};

Speller::Speller(Solver& solver) : parts_(std::make_unique<Parts>(Parts{solver})) {}
Speller::~Speller() = default;

void Speller::reserve(const std::string& input_name) { parts_->names.reserve(input_name); }

std::string Speller::condition(const Path& path) {
  auto& last = parts_->last_condition;
  if (!last || last->first.last() != path.last()) {
    last = {path, parts_->conjunction(path, 0)};
  }
  return last->second;
}

std::string Speller::addition(const Path& path, std::size_t from) {
  const std::string text = parts_->conjunction(path, from);
  return text == "True" ? "" : text;
}

std::string Speller::expression(Step& step, const Value& value, const Path& path) {
  spell::Knowledge knowledge(parts_->solver, path);
  return spell::ExpressionWriter(step, parts_->names, knowledge, path).write(value).text;
}

std::vector<std::pair<std::string, std::string>> Speller::symbols() const {
  return parts_->names.listed();
}

}  // namespace everypath
