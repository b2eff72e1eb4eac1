#include "machine/reflection/functions.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "machine/calls/calls.h"
#include "machine/importing/modules.h"
#include "machine/intrinsics.h"
#include "machine/reflection/code_object.h"
#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "support/utf8.h"

namespace everypath {
namespace {

Value none_if_unbound(const Value& value) { return value.is_bound() ? value : Value::none(); }

Value intrinsic_stored_field(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  const Attributes& fields = holder.is(Kind::kFunction) ? step.read<Function>(holder).fields
                                                        : step.read<Generator>(holder).fields;
  const Value* found = fields.find(name_in(step, arguments[1], "name"));
  return found ? *found : none_if_unbound(arguments.optional(2));
}

Value intrinsic_store_field(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  const Name name = name_in(step, arguments[1], "name");
  Attributes& fields = holder.is(Kind::kFunction) ? step.edit<Function>(holder).fields
                                                  : step.edit<Generator>(holder).fields;
  fields.set(name, arguments.optional(2));
  return none_if_unbound(arguments.optional(2));
}

Value intrinsic_code_of(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  const auto& function = step.read<Function>(
      holder.is(Kind::kFunction) ? holder : step.read<Generator>(holder).function);
  const Value* given = function.fields.find("__code__");
  return given ? *given : code_object(*function.routine);
}

Value intrinsic_globals_of(Step& step, Arguments arguments) {
  return globals_in(step, Value(step.read<Function>(arguments[0]).module));
}

Value intrinsic_cells_of(Step& step, Arguments arguments) {
  return make_tuple(step.read<Function>(arguments[0]).cells);
}

Value intrinsic_annotator_of(Step& step, Arguments arguments) {
  const Value& annotations = step.read<Function>(arguments[0]).annotations;
  return annotations.is(Kind::kFunction) ? annotations : Value::none();
}

Value intrinsic_annotation_texts(Step& step, Arguments arguments) {
  const Function& function = step.read<Function>(arguments[0]);
  const ir::Code& code = *function.routine->code;
  std::vector<Value> texts;
  if (function.annotations.is_bound()) return make_tuple({});
  for (const ir::Parameter& parameter : code.parameters) {
    if (!parameter.annotation.empty())
      texts.push_back(make_tuple({make_str(parameter.name), make_str(parameter.annotation)}));
  }
  if (!code.returns.empty())
    texts.push_back(make_tuple({make_str("return"), make_str(code.returns)}));
  return make_tuple(std::move(texts));
}

Value intrinsic_rebuild_function(Step& step, Arguments arguments) {
  const Routine* routine = as_code_object(step, arguments[1]).routine;
  const std::vector<ir::Parameter>& parameters = routine->code->parameters;
  std::vector<Value> given;
  if (!arguments[2].is_none())
    given = items_of(step, payload_of(step, arguments[2])).enumerate(step);
  std::vector<Value> defaults(parameters.size());
  for (std::size_t at = parameters.size(); at-- > 0 && !given.empty();) {
    if (parameters[at].kind >= ParameterKind::kVarPositional) continue;
    defaults[at] = std::move(given.back());
    given.pop_back();
  }
  auto& function = step.edit<Function>(arguments[0]);
  function.routine = routine;
  function.defaults = std::move(defaults);
  function.fields.set("__code__", arguments[1]);
  function.fields.set("__defaults__", arguments[2]);
  return Value::none();
}

Value intrinsic_function_from(Step& step, Arguments arguments) {
  const ir::Code& code = *as_code_object(step, arguments[0]).routine->code;
  // It has no annotations, whatever its code says.
  return make_function(machine_of(step), code, arguments[1],
                       items_of(step, arguments[2]).enumerate(step), make_tuple({}));
}

Value intrinsic_takes_namespace(Step& step, Arguments arguments) {
  const ir::Code::Kind kind = as_code_object(step, arguments[0]).routine->code->kind;
  return Bool(kind == ir::Code::Kind::kSnippet || kind == ir::Code::Kind::kClassBody);
}

Value intrinsic_module_over(Step& step, Arguments arguments) {
  auto module = make_rc<Module>();
  module->provenance = Provenance::kLibrary;
  module->mapping = arguments[0];
  return step.allocate(Kind::kModule, module);
}

/// A node is a tuple of its class's name, its place or None, and its fields.
Value nested_tree(Step& step, const std::vector<ir::TreeItem>& items) {
  using enum ir::TreeItem::Kind;
  std::vector<Value> stack;
  for (const ir::TreeItem& item : items) {
    std::vector<Value> parts(stack.end() - item.parts, stack.end());
    stack.resize(stack.size() - item.parts);
    if (item.kind == kNode) {
      const Span span = item.span;
      const Value place = span.line == 0 ? Value::none()
                                         : make_tuple({Int(span.line), Int(span.column),
                                                       Int(span.end_line), Int(span.end_column)});
      stack.push_back(make_tuple({make_str(item.node), place, make_tuple(std::move(parts))}));
    } else {
      stack.push_back(item.kind == kList ? make_list(step, Sequence(std::move(parts)))
                                         : value_of_constant(item.constant));
    }
  }
  return make_list(step, Sequence(std::move(stack)));
}

Value intrinsic_compile_text(Step& step, Arguments arguments) {
  const std::optional<std::u32string> text = constant_text(arguments[0]);
  if (!text) step.unsupported("compiling symbolic text is not modelled");
  const bool is_decoded = arguments[0].is(Kind::kStr);
  const ir::Compilation& compiled = machine_of(step).loader().compile(
      {.text = is_decoded ? encode_utf8(*text) : std::string(text->begin(), text->end()),
       .filename = constant_name(step, arguments[1]),
       .mode = static_cast<ir::Snippet::Mode>(arguments[2].as_int().immediate()),
       .is_decoded = is_decoded,
       .postpones_annotations = arguments[3].as_bool().is_true(),
       .wants_tree = arguments[4].as_bool().is_true()});
  if (!compiled.tree.empty()) return nested_tree(step, compiled.tree);
  if (compiled.module) return code_object(machine_of(step).link(compiled.module->top_level));
  const Span span = compiled.span;
  return make_tuple({make_str(compiled.error), Int(span.line), Int(span.column),
                     make_str(compiled.line), Int(span.end_line), Int(span.end_column)});
}

Value intrinsic_look_up(Step& step, Arguments arguments) {
  const Value& names = arguments[0];
  const Value plain = payload_of(step, names);
  const auto overrides = [&](Name hook) {
    return names.is(Kind::kInstance) && find_override(step, class_of(step, names), hook).is_bound();
  };
  if (plain.is(Kind::kDict) && !overrides("__getitem__") && !overrides("__missing__")) {
    const Lookup lookup(step, plain, arguments[1]);
    if (!lookup.needs_python()) return lookup.value_or({});
  }
  return step.hand_over("runtime.classes.look_up", {names, arguments[1]});
}

Value intrinsic_instantiated(Step& step, Arguments arguments) {
  return is_exception_class(step, arguments[0]) ? step.call(arguments[0], {}) : arguments[0];
}

Value intrinsic_share_raise_site(Step& step, Arguments arguments) {
  const std::optional<RaiseSite> site = step.read<Instance>(arguments[0]).raised;
  step.edit<Instance>(arguments[1]).raised = site;
  return Value::none();
}

}  // namespace

Value globals_in(Step& step, const Value& module) {
  const Value& mapping = step.read<Module>(module).mapping;
  return mapping.is_bound() ? mapping : get_attribute(step, module, "__dict__");
}

Natives function_intrinsics() {
  static constexpr auto kTable = std::to_array<Native>({
      {"stored_field", intrinsic_stored_field, 2, 3},
      {"store_field", intrinsic_store_field, 2, 3},
      {"code_of", intrinsic_code_of, 1, 1},
      {"globals_of", intrinsic_globals_of, 1, 1},
      {"cells_of", intrinsic_cells_of, 1, 1},
      {"annotator_of", intrinsic_annotator_of, 1, 1},
      {"annotation_texts", intrinsic_annotation_texts, 1, 1},
      {"rebuild_function", intrinsic_rebuild_function, 3, 3},
      {"function_from", intrinsic_function_from, 3, 3},
      {"takes_namespace", intrinsic_takes_namespace, 1, 1},
      {"module_over", intrinsic_module_over, 1, 1},
      {"compile_text", intrinsic_compile_text, 5, 5},
      {"look_up", intrinsic_look_up, 2, 2},
      {"instantiated", intrinsic_instantiated, 1, 1},
      {"share_raise_site", intrinsic_share_raise_site, 2, 2},
  });
  return kTable;
}

}  // namespace everypath
