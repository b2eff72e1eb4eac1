#include "native/sre/outlines.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath::sre {
namespace {

const Expression& without_groups(const Expression& expression) {
  const bool is_group = expression.form == Form::kGroup;
  return is_group ? without_groups(expression.body()) : expression;
}

/// The characters each of which lies in some match, wherever it stands; or null.
const CharSet* always_matched(const Program& program) {
  const Expression& whole = without_groups(program.root());
  if (whole.set) return &*whole.set;
  const bool takes_one = whole.is_run() && whole.rounds.least == 1;
  return takes_one ? &*whole.body().set : nullptr;
}

/// What holds of the text that `findall` gives for a group.
Bool fits_group(const Program& program, std::uint32_t group, const Text& found) {
  const Bool fits = program.groups()[group].width.value_or(Extent()).admits(found.size());
  return (program.always_captures(group) ? fits : fits || found.size() == 0) &&
         found.all([&](const Int& letter) { return program.may_capture(group, letter); });
}

}  // namespace

std::optional<Value> replace_letters(const Program& program, const Text& text,
                                     const Text& replacement) {
  const std::optional<CharSet>& set = without_groups(program.root()).set;
  if (!set || !(replacement.size() == 1).is_true()) return std::nullopt;
  return text.mapped(
      [&](const Int& letter) { return select(set->contains(letter), replacement[0], letter); });
}

Value open_substitution(Step& step, const Program& program, const Text& rest,
                        const std::optional<Text>& replacement) {
  const Text result(step, open_text(step, rest.kind(), "the end of a long substitution"));
  if (!replacement) return result.value();
  const Extent& width = program.root().width;
  step.define(implies(replacement->size() <= width.least, result.size() <= rest.size()));
  step.define(implies(replacement->size() > 0 && rest.size() > 0, result.size() > 0));
  if (const CharSet* removed = always_matched(program)) {
    step.define(result.all([&](const Int& letter) {
      return !removed->contains(letter) ||
             replacement->any([&](const Int& added) { return added == letter; });
    }));
  }
  return result.value();
}

Value open_findings(Step& step, const Program& program, const Text& rest) {
  step.approximate(Approximation::kOver, "the later matches in a long text are left open");
  const auto groups = static_cast<std::uint32_t>(program.groups().size() - 1);
  const SymbolicTypeRef text = rest.is_bytes() ? SymbolicType::bytes() : SymbolicType::str();
  const SymbolicTypeRef finding =
      groups > 1 ? SymbolicType::tuple(std::vector(groups, text)) : text;
  Value all = step.fresh_value(SymbolicType::sequence(Kind::kTuple, finding), "the later matches");
  const Sequence findings = items_of(step, all);
  step.define(findings.size() * program.root().width.least <= rest.size());
  step.define(throughout(step, 0, findings.size(), [&](const Int& at) {
    const Value found = findings.at(step, at);
    if (groups <= 1) return fits_group(program, groups, Text(step, found));
    std::vector<Bool> facts;
    for (std::uint32_t group = 1; group <= groups; ++group) {
      facts.push_back(
          fits_group(program, group, {step, items_of(step, found).at(step, group - 1)}));
    }
    return conjunction(facts);
  }));
  return all;
}

}  // namespace everypath::sre
