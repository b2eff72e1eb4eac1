#include "model/numbers/index_objects.h"

#include <array>

#include "model/type.h"

namespace everypath {
namespace {

template <typename Access, typename... Operands>
Value access_item(Step& step, Name again, Access access, const Value& whole, const Value& key,
                  const Operands&... rest) {
  if (!key.is(Kind::kInstance) && !key.is(Kind::kSlice)) return access();
  return with_index_objects(
      step, access, [&] { return step.prelude_function(again); }, std::array{whole, key, rest...});
}

}  // namespace

Value get_item(Step& step, const Value& whole, const Value& key) {
  const auto access = [&] { return behaviour_of(whole).get_item(step, whole, key); };
  return access_item(step, "runtime.index_objects.get_item", access, whole, key);
}

Value set_item(Step& step, const Value& whole, const Value& key, const Value& item) {
  const auto access = [&] { return behaviour_of(whole).set_item(step, whole, key, item); };
  return access_item(step, "runtime.index_objects.set_item", access, whole, key, item);
}

Value delete_item(Step& step, const Value& whole, const Value& key) {
  const auto access = [&] { return behaviour_of(whole).delete_item(step, whole, key); };
  return access_item(step, "runtime.index_objects.delete_item", access, whole, key);
}

}  // namespace everypath
