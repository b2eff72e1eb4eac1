#include <array>

#include "model/symbolic/symbolic_type.h"
#include "model/text/suggestions.h"
#include "native/modules/modules.h"

namespace everypath {
namespace {

SymbolicTypeRef make_json_type() {
  auto nested = make_rc<SymbolicType>();
  nested->form = SymbolicType::Form::kReference;
  nested->kind = Kind::kInstance;
  nested->text = "JSON";
  SymbolicTypeRef json = SymbolicType::one_of(
      {SymbolicType::table(Kind::kDict, {SymbolicType::str(), nested}),
       SymbolicType::sequence(Kind::kList, nested), SymbolicType::constant(Value::none(), "None"),
       SymbolicType::integer(), SymbolicType::str(), SymbolicType::boolean(),
       SymbolicType::floating()});
  nested->target = &*json;
  return json;
}

Value open_json(Step& step, Arguments /*arguments*/) {
  // A reference does not own its target.
  static const SymbolicTypeRef json = make_json_type();
  step.approximate(Approximation::kOver, "the value in a symbolic JSON text is left open");
  Value holder = step.fresh_value(SymbolicType::sequence(Kind::kTuple, json), "a JSON value");
  step.define(holder.as<SequenceNode>().size == 1);
  return holder;
}

Value suggest_text(Step& step, Arguments arguments) {
  suggest(step, arguments[0], arguments[1]);
  return Value::none();
}

Value has_one_source(Step& /*step*/, Arguments arguments) {
  return Bool(source_of_text(arguments[0]) != nullptr);
}

Value is_same_text(Step& /*step*/, Arguments arguments) {
  return Bool(same(arguments[0], arguments[1]));
}

constexpr std::array kParserIntrinsics{
    Native{"open_json", open_json, 0, 0},
    Native{"suggest_text", suggest_text, 2, 2},
    Native{"has_one_source", has_one_source, 1, 1},
    Native{"is_same_text", is_same_text, 2, 2},
};

}  // namespace

Natives parser_intrinsics() { return kParserIntrinsics; }

}  // namespace everypath
