#include "analysis/subject/lasting_data.h"

#include <set>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/subject/failures/wording.h"
#include "model/memory/reachability.h"
#include "model/objects.h"

namespace everypath {
namespace {

constexpr auto kIsData = [](const Value& value) { return is_data(value); };

class LastingValues {
 public:
  explicit LastingValues(const Heap& heap) : heap_(heap) {
    std::vector<const Object*> objects;
    Reachability(heap).add(State::module_table(), [&](const Value& object) {
      const auto* module =
          dynamic_cast<const Module*>(objects.emplace_back(&heap.at(object.ref())));
      if (module && module->provenance == Provenance::kProject)
        project_modules_.emplace(module->name);
      return true;
    });
    for (const Object* object : objects) look_into(*object);
  }

  [[nodiscard]] const std::vector<Value>& all() const { return values_; }

 private:
  void look_into(const Object& object) {
    if (const auto* module = dynamic_cast<const Module*>(&object)) {
      if (module->provenance == Provenance::kProject && module->top_level)
        add_attributes(module->globals, kIsData);
    } else if (const auto* type = dynamic_cast<const Class*>(&object)) {
      if (!is_of_the_project(*type) || type->attributes.find("_member_map_") ||
          type->attributes.find("_fields"))
        return;
      // The constants in a dataclass are only the defaults of its fields.
      const bool has_fields = type->attributes.find("__dataclass_fields__") != nullptr;
      add_attributes(type->attributes, [&](const Value& value) {
        return is_plain_data(value) && (!has_fields || value.is_on_heap());
      });
    } else if (const auto* function = dynamic_cast<const Function*>(&object)) {
      if (!function->routine->is_project()) return;
      add_attributes(function->attributes, kIsData);
      for (const Value& value : function->defaults) {
        if (value.is_on_heap() && is_data(value)) values_.push_back(value);
      }
      for (const Value& cell : function->cells) {
        const Value& held = static_cast<const Cell&>(heap_.at(cell.ref())).content;
        if (is_data(held)) values_.push_back(held);
      }
    }
  }

  /// A class that `type()` made has no body to tell whose it is.
  [[nodiscard]] bool is_of_the_project(const Class& type) const {
    const Value* module = type.attributes.find("__module__");
    if (type.body.is_bound() || !module) return type.provenance == Provenance::kProject;
    return project_modules_.contains(text_in(*module));
  }

  void add_attributes(const Attributes& attributes, FunctionRef<bool(const Value&)> counts) {
    for (const Attributes::Entry& entry : attributes.entries()) {
      if (!entry.name.text().starts_with("__") && counts(entry.value))
        values_.push_back(entry.value);
    }
  }

  /// Not a property or the like, which a library has made.
  [[nodiscard]] bool is_plain_data(const Value& value) const {
    if (!value.is(Kind::kInstance)) return is_data(value);
    if ((value.ref() & Step::kPreludeBit) != 0) return false;
    const auto& instance = static_cast<const Instance&>(heap_.at(value.ref()));
    return !instance.type.is(Kind::kType);
  }

  const Heap& heap_;
  std::set<std::string> project_modules_;
  std::vector<Value> values_;
};

}  // namespace

LastingData lasting_data_in(const State& imported) {
  const LastingValues values(imported.heap);
  LastingData data{.exists = !values.all().empty()};
  Reachability reach(imported.heap);
  for (const Value& value : values.all()) {
    reach.add(value, [&](const Value& object) {
      data.kinds_of_objects.insert(object.kind());
      return is_data(object);
    });
  }
  return data;
}

}  // namespace everypath
