#include "model/unknown.h"

#include <utility>

#include "model/objects.h"

namespace everypath {

Value make_unknown(Step& step, std::string reason) {
  auto unknown = make_rc<Instance>(Value());
  unknown->taint = make_opaque(std::move(reason));
  return step.allocate(Kind::kInstance, unknown);
}

bool is_unknown(Step& step, const Value& value) {
  return value.is(Kind::kInstance) && (value.ref() & Step::kPreludeBit) == 0 &&
         !static_cast<const Instance&>(step.heap().at(value.ref())).type.is_bound();
}

void require_known(Step& step, const Value& value) {
  if (is_unknown(step, value)) step.read<Object>(value);
}

}  // namespace everypath
