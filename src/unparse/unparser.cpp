#include "unparse/unparser.h"

#include <optional>

#include "unparse/expressions/conjuncts.h"
#include "unparse/expressions/expression_writer.h"
#include "unparse/expressions/knowledge.h"
#include "unparse/expressions/names.h"
#include "unparse/expressions/term_writer.h"

namespace everypath {
namespace unparse {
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
}  // namespace unparse

struct Unparser::Parts {
  std::string conjunction(const Path& path, std::size_t from) {
    const Path given = path.prefix(from);
    std::vector<Bool> conjuncts = unparse::essential_conjuncts(solver, given, path.facts(from));
    return unparse::write_conjunction(names, {solver, given}, path, std::move(conjuncts)).text;
  }

  Solver& solver;
  unparse::Names names = {};
  /// The nodes of a tree come in runs that have one path.
  std::optional<std::pair<Path, std::string>> last_condition = {};
};

Unparser::Unparser(Solver& solver) : parts_(std::make_unique<Parts>(Parts{solver})) {}
Unparser::~Unparser() = default;

void Unparser::reserve(const std::string& input_name) { parts_->names.reserve(input_name); }

std::string Unparser::condition(const Path& path) {
  auto& last = parts_->last_condition;
  if (!last || last->first.last() != path.last()) {
    last = {path, parts_->conjunction(path, 0)};
  }
  return last->second;
}

std::string Unparser::addition(const Path& path, std::size_t from) {
  const std::string text = parts_->conjunction(path, from);
  return text == "True" ? "" : text;
}

std::string Unparser::expression(Step& step, const Value& value, const Path& path) {
  unparse::Knowledge knowledge(parts_->solver, path);
  return unparse::ExpressionWriter(step, parts_->names, knowledge, path).write(value).text;
}

std::vector<std::pair<std::string, std::string>> Unparser::symbols() const {
  return parts_->names.listed();
}

}  // namespace everypath
