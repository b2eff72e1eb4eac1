#include "analysis/tree/leaves.h"

#include <fmt/format.h>

#include <string_view>

#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "support/ranges.h"

namespace everypath {

bool is_path_of_an_input(const Session& session, const Subject& subject, const Leaf& leaf) {
  return !leaf.ending.is(Ending::Kind::kInfeasible) && !leaf.ending.is(Ending::Kind::kExcluded) &&
         !breaks_leading_assert(session, subject, leaf);
}

void note_losses(const Subject& subject, const Leaf& leaf, result::Tree& tree) {
  const auto at = [&](const Location& where, std::string_view text) {
    return with_line(text, where, *subject.code->module);
  };
  const Ending& ending = leaf.ending;
  if (ending.is(Ending::Kind::kCut))
    add_once(tree.not_exhaustive, at(ending.where, "cut " + ending.message));
  if (ending.is(Ending::Kind::kUnsupported))
    add_once(tree.not_exhaustive, at(ending.where, ending.message));
  for (const Note& note : leaf.state.notes.all()) {
    if (note.kind == Note::Kind::kUnderApproximation)
      add_once(tree.not_exhaustive, at(note.where, note.text));
    if (note.kind == Note::Kind::kOverApproximation || note.kind == Note::Kind::kAbstraction)
      add_once(tree.not_precise, at(note.where, note.text));
    if (note.kind == Note::Kind::kAssumption) add_once(tree.assumptions, note.text);
  }
}

}  // namespace everypath
