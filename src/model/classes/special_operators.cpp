// Binary operators and comparisons, where an operand is an instance or a class.

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/special_methods.h"
#include "model/classes/special_names.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// One operand's chance to answer.
struct Attempt {
  Attempt(Step& step, Name called, const Value& operand, Value second)
      : definition(find_special(step, operand, called)),
        name(called),
        self(operand),
        other(std::move(second)) {}

  Value definition;
  Name name;
  Value self;
  Value other;
};
using Attempts = std::vector<Attempt>;

const Type* member_owner(const Value& definition) {
  return definition.is(Kind::kMember) ? definition.as<Member>().owner : nullptr;
}

bool is_sequence_method(const Attempt& attempt) {
  const Type* owner = member_owner(attempt.definition);
  return owner == &list_type() || owner == &tuple_type() || owner == &str_type() ||
         owner == &bytes_type();
}

/// Whether the type of `right` derives from that of `left`, which lets it go first.
bool is_more_derived(Step& step, const Value& left, const Value& right) {
  const Value base = class_of(step, left);
  const Value derived = class_of(step, right);
  return !same(base, derived) && is_subclass(step, derived, base);
}

/// A class may hold the member of another type, or one under another name: `__lt__ = int.__gt__`.
bool is_borrowed(Step& step, const Value& definition, const Value& self, Name name) {
  const Member& member = definition.as<Member>();
  return self.is(Kind::kInstance) &&
         (member.name != name ||
          member.owner != member_owner(find_special(step, payload_of(step, self), name)));
}

/// Whether the built-in operation on the operands' payloads is all that would be tried.
bool is_inherited(Step& step, const Attempts& attempts) {
  const auto is_plain = [&](const Value& operand) {
    return !payload_of(step, operand).is(Kind::kInstance) && !is_type(operand);
  };
  return !attempts.empty() && std::ranges::all_of(attempts, [&](const Attempt& attempt) {
    return member_owner(attempt.definition) && is_plain(attempt.self) && is_plain(attempt.other) &&
           !is_borrowed(step, attempt.definition, attempt.self, attempt.name);
  });
}

/// The first answer that is not `NotImplemented`. Failing that, `otherwise` is the result if it is
/// a bool, and the message of a `TypeError` if it is a str.
Value first_answer(Step& step, const Attempts& attempts, const Value& otherwise) {
  std::vector<Value> calls;
  for (const Attempt& attempt : attempts) {
    calls.push_back(
        make_method(bind_special(step, attempt.definition, attempt.self), attempt.other));
  }
  if (calls.empty() && otherwise.is(Kind::kBool)) return otherwise;
  calls.resize(3, Value::none());
  return step.hand_over("runtime.special.first_answer", {otherwise, calls[0], calls[1], calls[2]});
}

Attempts binary_attempts(Step& step, BinaryOp op, const Value& left, const Value& right) {
  const OperatorNames& names = names_of(op);
  Attempts attempts{{step, names.plain, left, right}};
  if (same(class_of(step, left), class_of(step, right))) return attempts;
  const Value reflected = attempts.emplace_back(step, names.reflected, right, left).definition;
  if (!member_owner(reflected) && is_more_derived(step, left, right) &&
      !same(reflected, find_special(step, left, names.reflected))) {
    std::swap(attempts[0], attempts[1]);
  }
  return attempts;
}

/// Puts concatenation and repetition last, since they are no numeric operations in CPython.
void defer_sequence_methods(Step& step, BinaryOp op, Attempts& attempts) {
  if (op != BinaryOp::kAdd && op != BinaryOp::kMultiply) return;
  Attempts deferred;
  std::ranges::copy_if(attempts, std::back_inserter(deferred), is_sequence_method);
  std::erase_if(attempts, is_sequence_method);
  for (const Attempt& attempt : deferred) {
    attempts.push_back(attempt);
    if (op == BinaryOp::kMultiply &&
        find_override(step, class_of(step, attempt.other), "__index__").is_bound()) {
      step.unsupported("repeating by an object with __index__ is not modelled");
    }
  }
}

Value operate(Step& step, BinaryOp op, Attempts attempts, const Value& left, const Value& right,
              bool is_in_place) {
  std::erase_if(attempts, [](const Attempt& attempt) { return !attempt.definition.is_bound(); });
  if (op == BinaryOp::kMultiply && !is_in_place && attempts.size() == 1 &&
      is_sequence_method(attempts[0]) && !attempts[0].self.is(Kind::kInstance) &&
      find_override(step, class_of(step, attempts[0].other), "__index__").is_bound()) {
    return step.hand_over("runtime.index_objects.repeat", {attempts[0].self, attempts[0].other});
  }
  defer_sequence_methods(step, op, attempts);
  const bool may_mutate = is_in_place && payload_of(step, left).is_on_heap();
  const bool may_format =
      op == BinaryOp::kModulo && !attempts.empty() && is_sequence_method(attempts[0]);
  if (!may_mutate && !may_format && is_inherited(step, attempts)) {
    return binary(step, op, payload_of(step, left), payload_of(step, right));
  }
  const std::string complaint =
      fmt::format("unsupported operand type(s) for {}{}: '{}' and '{}'", symbol_of(op),
                  is_in_place ? "=" : "", type_name(step, left), type_name(step, right));
  return first_answer(step, attempts, make_str(complaint));
}

/// Whether a comparison of `object` would add nothing to the fallback on identity.
bool is_idle(Step& step, const Attempt& attempt) {
  if (member_owner(attempt.definition) != &object_type()) return false;
  return attempt.definition.as<Member>().name != "__ne__" ||
         member_owner(find_special(step, attempt.self, "__eq__")) == &object_type();
}

}  // namespace

Value SpecialMethods::binary(Step& step, BinaryOp op, const Value& left, const Value& right) const {
  return operate(step, op, binary_attempts(step, op, left, right), left, right, false);
}

Value SpecialMethods::in_place(Step& step, BinaryOp op, const Value& self,
                               const Value& other) const {
  Attempts attempts = binary_attempts(step, op, self, other);
  attempts.insert(attempts.begin(), {step, names_of(op).in_place, self, other});
  return operate(step, op, std::move(attempts), self, other, true);
}

std::optional<Bool> SpecialMethods::equals(Step& step, const Value& self,
                                           const Value& other) const {
  if (self.is(Kind::kType) && other.is(Kind::kType)) return same(self, other);
  const auto inherited_from = [&](const Value& operand) {
    const Value method = find_special(step, operand, "__eq__");
    const Type* owner = member_owner(method);
    return owner && is_borrowed(step, method, operand, "__eq__") ? nullptr : owner;
  };
  const Type* mine = inherited_from(self);
  const Type* theirs = inherited_from(other);
  if (!mine || !theirs) return std::nullopt;
  if (mine == &object_type() || theirs == &object_type()) return same(self, other);
  return equal(step, payload_of(step, self), payload_of(step, other));
}

Value SpecialMethods::compare(Step& step, CompareOp op, const Value& self,
                              const Value& other) const {
  Attempts attempts{{step, names_of(op).plain, self, other},
                    {step, names_of(op).reflected, other, self}};
  for (const Attempt& attempt : attempts) {
    // CPython takes an error from its getter for a missing method.
    if (attempt.definition.is(Kind::kInstance) &&
        is_exactly(class_of(step, attempt.definition), property_type()))
      step.unsupported("a property as {} is not modelled", attempt.name.text());
  }
  if (is_more_derived(step, self, other)) std::swap(attempts[0], attempts[1]);
  std::erase_if(attempts, [&](const Attempt& attempt) { return is_idle(step, attempt); });
  if (is_inherited(step, attempts)) {
    return everypath::compare(step, op, payload_of(step, self), payload_of(step, other));
  }
  if (op == CompareOp::kEqual || op == CompareOp::kNotEqual) {
    return first_answer(step, attempts, Bool(same(self, other) == (op == CompareOp::kEqual)));
  }
  const std::string complaint =
      fmt::format("'{}' not supported between instances of '{}' and '{}'", symbol_of(op),
                  type_name(step, self), type_name(step, other));
  return first_answer(step, attempts, make_str(complaint));
}

}  // namespace everypath
