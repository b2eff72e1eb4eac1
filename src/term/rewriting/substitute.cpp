#include "term/rewriting/substitute.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "term/folding/binder.h"
#include "term/node.h"
#include "term/rewriting/rename.h"

namespace everypath {
namespace {

/// Rewrites from the leaves up, with a stack of its own.
class Rewriting {
 public:
  Rewriting(const Rewriter& rewriter, bool opens_binders)
      : rewriter_(rewriter), opens_binders_(opens_binders) {}

  Term run(const Term& root) {
    std::optional<Term> result = enter(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (result) frame.accept(*std::exchange(result, std::nullopt));
      result = frame.next < frame.operands.size() ? enter(frame.operands[frame.next]) : leave();
    }
    return *result;
  }

 private:
  struct Frame {
    Term term;
    /// Those before `next` are rewritten already.
    std::vector<Term> operands;
    std::size_t next = 0;
    bool has_changed = false;

    void accept(Term operand) {
      has_changed = has_changed || !same(operand, operands[next]);
      operands[next++] = std::move(operand);
    }
  };

  /// The result if it is at hand; otherwise the term gets a frame.
  std::optional<Term> enter(const Term& term) {
    if (term.is_constant()) return term;
    if (const auto found = done_.find(term); found != done_.end()) return found->second;
    if (rewriter_.before) {
      if (auto result = rewriter_.before(term)) return done_.emplace(term, *result).first->second;
    }
    Frame frame{term, symbolic_node(term)->operands};
    if (is_binder(op_of(term))) {
      frame.next = 1;
      if (opens_binders_) {
        const Int opened = store_of(term).fresh_variable();
        frame.operands[1] = rename_variable(frame.operands[1], frame.operands[0], opened);
        frame.operands[0] = opened;
      }
    }
    frames_.push_back(std::move(frame));
    return std::nullopt;
  }

  Term leave() {
    const Frame frame = std::move(frames_.back());
    frames_.pop_back();
    Term result = frame.has_changed ? rebuild(frame.term, frame.operands) : frame.term;
    if (rewriter_.after) result = rewriter_.after(result);
    done_.emplace(frame.term, result);
    return result;
  }

  [[nodiscard]] Term rebuild(const Term& term, std::span<const Term> parts) const {
    const Op op = op_of(term);
    if (!is_binder(op)) return with_operands(term, parts);
    if (!opens_binders_) return make_node(op, term.sort(), parts);
    const Int variable(parts[0]);
    if (op == Op::kForEveryInt) return for_every_int(variable, Bool(parts[1]));
    if (op == Op::kForAll) return for_all(variable, Int(parts[2]), Int(parts[3]), Bool(parts[1]));
    return sum_over(variable, Int(parts[2]), Int(parts[3]), Int(parts[1]));
  }

  const Rewriter& rewriter_;
  bool opens_binders_;
  std::vector<Frame> frames_;
  TermMap<Term> done_;
};

}  // namespace

Term rewrite(const Term& term, const Rewriter& rewriter) {
  return Rewriting(rewriter, /*opens_binders=*/true).run(term);
}

Term rename_variable(const Term& term, const Term& from, const Term& to) {
  const SymbolicNode& variable = *symbolic_node(from);
  const auto replace = [&](const Term& part) -> std::optional<Term> {
    if (same(part, from)) return to;
    const SymbolicNode& node = *symbolic_node(part);
    const bool may_occur =
        node.loose_level >= variable.loose_level && (variable.features & ~node.features) == 0;
    return may_occur ? std::nullopt : std::optional(part);
  };
  return Rewriting({.before = replace}, /*opens_binders=*/false).run(term);
}

Term substitute(const Term& term, const TermMap<Term>& replacements) {
  if (replacements.empty()) return term;
  unsigned needed = ~0U;
  for (const auto& replacement : replacements) needed &= features_of(replacement.first);
  const auto replace = [&](const Term& part) -> std::optional<Term> {
    if ((needed & ~features_of(part)) != 0) return part;
    const auto found = replacements.find(part);
    return found == replacements.end() ? std::nullopt : std::optional(found->second);
  };
  return rewrite(term, {.before = replace});
}

Term substitute(const Term& term, const Term& from, const Term& to) {
  return substitute(term, TermMap<Term>{{from, to}});
}

}  // namespace everypath
