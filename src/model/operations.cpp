#include "model/operations.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "model/abstraction/copies.h"
#include "model/classes/namespaces.h"
#include "model/classes/stand_ins.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "model/unknown.h"

namespace everypath {
namespace {

bool has_instance(const Value& left, const Value& right) {
  return left.is(Kind::kInstance) || right.is(Kind::kInstance);
}

/// Of two instances, one of which stands for some object of an input.
Bool are_one_original(Step& step, const Value& left, const Value& right) {
  if (!same(class_of(step, left), class_of(step, right))) return false;
  step.approximate(Approximation::kOver, "which object a copy stands for is left open");
  return Bool(step.fresh(Sort::kBool, "whether two objects are one"));
}

/// Whether CPython shares two equal immutable values is an accident of its implementation.
Bool accidental_identity(Step& step, const Value& left, const Value& right) {
  Bool alike = equal(step, left, right).value_or(true);
  const bool may_be_nan = left.is(Kind::kFloat) && !is_nan(left.as_float()).is_false();
  if (alike.is_false() && !may_be_nan) return false;
  if (left.is(Kind::kInt)) {
    const Bool cached = Int(-5) <= left.as_int() && left.as_int() <= 256;
    if (step.entails(cached || !alike)) return alike;
  }
  step.unsupported("the identity of equal {} values is not modelled", type_name(step, left));
}

std::optional<Value> select_items(const Bool& condition, Kind kind, const Sequence& if_true,
                                  const Sequence& if_false) {
  const std::vector<Value>* first = if_true.items();
  const std::vector<Value>* second = if_false.items();
  if (!first || !second || first->size() != second->size()) {
    return make_sequence(kind, select(condition, if_true, if_false));
  }
  std::vector<Value> merged;
  for (std::size_t at = 0; at < first->size(); ++at) {
    std::optional<Value> item = select_value(condition, (*first)[at], (*second)[at]);
    if (!item) return std::nullopt;
    merged.push_back(std::move(*item));
  }
  return make_sequence(kind, Sequence(std::move(merged)));
}

}  // namespace

Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) {
  if (has_instance(left, right)) return instance_behaviour().binary(step, op, left, right);
  Value result = behaviour_of(left).binary(step, op, left, right);
  if (result.is(Kind::kNotImplemented) && left.kind() != right.kind()) {
    result = behaviour_of(right).binary(step, op, left, right);
  }
  if (!result.is(Kind::kNotImplemented)) return result;
  step.raise(Error::kTypeError, "unsupported operand type(s) for {}: '{}' and '{}'", symbol_of(op),
             type_name(step, left), type_name(step, right));
}

Value in_place(Step& step, BinaryOp op, const Value& left, const Value& right) {
  if (has_instance(left, right)) return instance_behaviour().in_place(step, op, left, right);
  Value result = behaviour_of(left).in_place(step, op, left, right);
  return result.is(Kind::kNotImplemented) ? binary(step, op, left, right) : result;
}

Value compare(Step& step, CompareOp op, const Value& left, const Value& right) {
  if (has_instance(left, right) || right.is(Kind::kClass))
    return instance_behaviour().compare(step, op, left, right);
  Value result = behaviour_of(left).compare(step, op, left, right);
  if (result.is(Kind::kNotImplemented)) {
    result = behaviour_of(right).compare(step, mirrored(op), right, left);
  }
  if (!result.is(Kind::kNotImplemented)) return result;
  if (op == CompareOp::kEqual) return Bool(same(left, right));
  if (op == CompareOp::kNotEqual) return Bool(!same(left, right));
  step.raise(Error::kTypeError, "'{}' not supported between instances of '{}' and '{}'",
             symbol_of(op), type_name(step, left), type_name(step, right));
}

Bool identical(Step& step, const Value& left, const Value& right) {
  require_known(step, left);
  require_known(step, right);
  if (left.kind() != right.kind()) return false;
  switch (left.kind()) {
    case Kind::kBool:
      return iff(left.as_bool(), right.as_bool());
    case Kind::kInternal: {
      const auto& [first, second] = std::tie(left.as<Internal>(), right.as<Internal>());
      return &first.type() == &second.type() && first.is_same_as(second);
    }
    case Kind::kMember:
      return *member_type().equals(step, left, right);
    case Kind::kInt:
    case Kind::kFloat:
      return accidental_identity(step, left, right);
    case Kind::kStr:
    case Kind::kBytes:
    case Kind::kTuple:
    case Kind::kAlias:
      return same(left, right) ? Bool(true) : accidental_identity(step, left, right);
    case Kind::kInstance:
      if (same(left, right)) return true;
      require_true_distinctness(step, left, right);
      if (is_mere_copy(step.heap(), left) || is_mere_copy(step.heap(), right))
        return are_one_original(step, left, right);
      return are_one_namespace(step, left, right);
    default:
      return same(left, right);
  }
}

std::optional<Bool> equal(Step& step, const Value& left, const Value& right) {
  if (left.is(Kind::kInt) && right.is(Kind::kInt)) return left.as_int() == right.as_int();
  if ((right.is(Kind::kInstance) || right.is(Kind::kClass)) && !left.is(Kind::kInstance)) {
    return instance_behaviour().equals(step, right, left);
  }
  return behaviour_of(left).equals(step, left, right);
}

std::optional<Bool> equal_items(Step& step, const Value& left, const Value& right) {
  if (left.is(Kind::kFloat) && right.is(Kind::kFloat)) {
    // Two NaNs match if they are one object, which floats do not remember.
    const Bool both_nan = is_nan(left.as_float()) && is_nan(right.as_float());
    Bool alike = left.as_float() == right.as_float();
    if (step.entails(!both_nan)) return alike;
    if (step.is_concrete()) step.unsupported("the identity of a NaN is not modelled");
    step.approximate(Approximation::kOver, "whether two NaNs are one object is left open");
    return alike || (both_nan && Bool(step.fresh(Sort::kBool, "whether two NaNs are one object")));
  }
  if (!same(left, right)) return equal(step, left, right);
  require_known(step, left);  // one unknown value may stand for several
  return true;
}

std::optional<Value> select_value(const Bool& condition, const Value& if_true,
                                  const Value& if_false) {
  if (condition.is_true() || same(if_true, if_false)) return if_true;
  if (condition.is_false()) return if_false;
  if (if_true.kind() != if_false.kind()) return std::nullopt;
  switch (if_true.kind()) {
    case Kind::kBool:
      return select(condition, if_true.as_bool(), if_false.as_bool());
    case Kind::kInt:
      return select(condition, if_true.as_int(), if_false.as_int());
    case Kind::kFloat:
      return select(condition, if_true.as_float(), if_false.as_float());
    case Kind::kStr:
    case Kind::kBytes:
    case Kind::kTuple:
      return select_items(condition, if_true.kind(), Sequence(if_true.as<SequenceNode>()),
                          Sequence(if_false.as<SequenceNode>()));
    default:
      return std::nullopt;
  }
}

}  // namespace everypath
