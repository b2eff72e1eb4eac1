#include "analysis/diff/function_pair.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/inputs/annotations.h"
#include "analysis/inputs/types/type_reader.h"
#include "explore/search.h"
#include "machine/importing/modules.h"
#include "model/objects.h"
#include "support/plural.h"
#include "support/ranges.h"

namespace everypath {
namespace {

[[noreturn]] void refuse_signatures(const std::string& why) {
  throw UsageError("the signatures do not match: " + why);
}

bool is_passed_by_position(const Input& input) {
  return input.kind <= ir::Parameter::Kind::kPositionalOrKeyword;
}

/// A function that has gained optional parameters is compared as the other's callers would call it.
void leave_out_new_options(Subject& first, Subject& second) {
  // These may refer to any input.
  const auto has_precondition = [](const WrittenContract& each) { return !each->pre.empty(); };
  if (std::ranges::any_of(second.contracts, has_precondition) || !second.histories.empty()) return;
  while (second.inputs.size() > first.inputs.size()) {
    const std::vector<ir::Parameter>& parameters = second.code->parameters;
    const auto last =
        std::ranges::find(parameters, second.inputs.back().name, &ir::Parameter::name);
    if (last == parameters.end() || !last->has_default ||
        contains(first.inputs, last->name, &Input::name))
      return;
    first.assumptions.push_back(fmt::format("the new parameter {} is not passed", last->name));
    second.inputs.pop_back();
  }
}

void match_parameters(const Options& options, const Subject& first, const Subject& second) {
  if (first.inputs.size() != second.inputs.size()) {
    refuse_signatures(fmt::format("the first function has {}, the second {}",
                                  counted(first.inputs.size(), "parameter"), second.inputs.size()));
  }
  for (std::size_t at = 0; at < first.inputs.size(); ++at) {
    const Input& left = first.inputs[at];
    const Input& right = second.inputs[at];
    if (is_passed_by_position(left) && is_passed_by_position(right)) continue;
    const bool is_keyword = left.kind == ir::Parameter::Kind::kKeywordOnly;
    if (left.kind != right.kind || (is_keyword && left.name != right.name)) {
      refuse_signatures(
          fmt::format("{} and {} are not passed in the same way", left.name, right.name));
    }
  }
  for (const result::Binding& flag : options.inputs) {
    if (!contains(first.inputs, flag.name, &Input::name)) {
      throw UsageError(fmt::format("--input: {} has no parameter {}", first.name, flag.name));
    }
  }
}

using TypePairs = std::set<std::pair<const SymbolicType*, const SymbolicType*>>;

bool are_congruent(const SymbolicType& left, const SymbolicType& right, TypePairs& supposed) {
  if (!supposed.emplace(&left, &right).second) return true;
  const bool has_symbols = left.form != SymbolicType::Form::kConstant || !left.value.is_on_heap();
  return left.form == right.form && left.kind == right.kind && left.names == right.names &&
         left.range == right.range &&
         (left.text == right.text || (!has_symbols && left.is_default && right.is_default)) &&
         (!left.target || are_congruent(*left.target, *right.target, supposed)) &&
         std::ranges::equal(left.parts, right.parts,
                            [&](const SymbolicTypeRef& a, const SymbolicTypeRef& b) {
                              return are_congruent(*a, *b, supposed);
                            });
}

/// Whether both have the same symbols, though their classes may come from two imports.
bool are_congruent(const SymbolicType& left, const SymbolicType& right) {
  TypePairs supposed;
  return are_congruent(left, right, supposed);
}

bool belongs_to_an_import(const SymbolicType& type) {
  bool is_found = false;
  type.for_each_part([&](const SymbolicType& part) {
    is_found = is_found || part.instance_of.is_bound() ||
               (part.form == SymbolicType::Form::kConstant && part.value.is_on_heap());
  });
  return is_found;
}

/// The inputs from the first that has no type on are left without a type.
std::optional<NotModelled> try_to_declare(Session& session, Subject& subject) {
  try {
    declare_inputs(session, subject, {.is_compared = true});
    return std::nullopt;
  } catch (NotModelled& refusal) {
    return std::move(refusal);
  }
}

/// The class that a method's first input is, or is an instance of.
const std::string& receiving_class(const SymbolicTypeRef& option) {
  const bool is_blank = option->text.ends_with(".__new__");
  return is_blank ? option->parts[0]->text : option->text;
}

/// A subclass that inherits only one of two methods gives nothing to compare, so it is left out.
void keep_common_receivers(Machine& machine, FunctionPair& pair) {
  for (Subject* method : {&pair.first, &pair.second}) {
    Receiver receiver = Receiver::kNone;
    look_at(machine, pair.first.state, [&] { receiver = receiver_of(machine, *method); });
    if (receiver == Receiver::kNone || !method->inputs[0].type) return;
  }
  Input& left = pair.first.inputs[0];
  Input& right = pair.second.inputs[0];
  std::vector<SymbolicTypeRef> lefts = left.type->options();
  std::vector<SymbolicTypeRef> rights = right.type->options();
  std::set<std::string> left_out;
  const auto drop_unmatched = [&](std::vector<SymbolicTypeRef>& own,
                                  const std::vector<SymbolicTypeRef>& other) {
    std::erase_if(own, [&](const SymbolicTypeRef& option) {
      if (contains(other, receiving_class(option), receiving_class)) return false;
      left_out.insert(receiving_class(option));
      return true;
    });
  };
  drop_unmatched(lefts, rights);
  drop_unmatched(rights, lefts);
  if (lefts.empty()) return;
  std::ranges::stable_sort(rights, {}, [&](const SymbolicTypeRef& option) {
    return std::ranges::find(lefts, receiving_class(option), receiving_class) - lefts.begin();
  });
  left.type = SymbolicType::one_of(lefts);
  right.type = SymbolicType::one_of(rights);
  for (const std::string& name : left_out) {
    pair.first.assumptions.push_back(
        fmt::format("it is not called on {}, which has only one of the two methods", name));
  }
}

/// A type that one side lacks or has only guessed comes from the other. False if neither has one.
bool share_type(const Options& options, Input& left, Input& right) {
  const bool is_overridden = contains(options.inputs, left.name, &result::Binding::name);
  const bool right_leads = right.type && (!left.type || (left.is_guessed() && !right.is_guessed()));
  const Input& leader = right_leads ? right : left;
  Input& follower = right_leads ? left : right;
  if (!leader.type) return false;
  if (follower.type && are_congruent(*leader.type, *follower.type)) return true;
  const bool is_declared = follower.type && !follower.is_guessed() && !is_overridden;
  if (!is_declared && !belongs_to_an_import(*leader.type)) {
    follower.type = leader.type;
    return true;
  }
  if (!follower.type) return false;
  refuse_signatures(fmt::format(
      "{} is {} in the first function and {} in the second{}; pass --input {}:TYPE", left.name,
      left.type->describe(), right.type->describe(),
      left.type->describe() == right.type->describe() ? ", with other fields" : "", left.name));
}

/// A type that comes from the other function brings along what was supposed of it there.
void adopt_assumptions(Subject& follower, const Subject& leader) {
  for (const std::string& assumption : leader.assumptions) {
    add_once(follower.assumptions, assumption);
  }
}

}  // namespace

FunctionPair load_pair(Session& session, const Target& first, const Target& second) {
  FunctionPair pair{.second = load_subject(session, second)};
  const std::optional<NotModelled> second_refusal = try_to_declare(session, pair.second);
  State state = pair.second.state;
  perform(session.machine, state, [&] {
    switch_project(session.machine);
    return Value::none();
  });
  pair.first = load_subject(session, first, &state);
  leave_out_new_options(pair.first, pair.second);
  match_parameters(session.options, pair.first, pair.second);
  const std::optional<NotModelled> first_refusal = try_to_declare(session, pair.first);
  keep_common_receivers(session.machine, pair);

  for (std::size_t at = 0; at < pair.first.inputs.size(); ++at) {
    Input& left = pair.first.inputs[at];
    const SymbolicType* own = left.type.get();
    if (!share_type(session.options, left, pair.second.inputs[at])) {
      throw left.type ? second_refusal.value() : first_refusal.value();
    }
    if (left.type.get() != own) adopt_assumptions(pair.first, pair.second);
  }
  return pair;
}

}  // namespace everypath
