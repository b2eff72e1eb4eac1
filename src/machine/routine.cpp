#include "machine/routine.h"

#include <algorithm>

#include "machine/frame.h"
#include "model/sequences/sequence.h"
#include "support/overloaded.h"
#include "term/bigint.h"

namespace everypath {

Value value_of_constant(const ir::Constant& constant) {
  return std::visit(
      Overloaded{
          [](ir::None) { return Value::none(); },
          [](ir::Ellipsis) { return Value::ellipsis(); },
          [](bool truth) { return Value(Bool(truth)); },
          [](const ir::Integer& number) { return Value(from_mpz(mpz_class(number.digits, 10))); },
          [](double number) { return Value::of_double(number); },
          [](const std::u32string& text) { return make_str(text); },
          [](const ir::Bytes& data) { return make_bytes(data.bytes); },
      },
      constant);
}

Routine::Routine(const ir::Code& lowered)
    : code(&lowered),
      provenance(lowered.module->provenance),
      is_plain(std::ranges::all_of(lowered.parameters, [](const ir::Parameter& parameter) {
        return parameter.kind < ir::Parameter::Kind::kVarPositional;
      })) {}

Routine::~Routine() = default;

void Routine::prepare() const {
  const ir::Code& lowered = code->with_body();
  instructions = lowered.instructions.data();
  constants.clear();
  names.clear();
  for (const ir::Constant& constant : lowered.constants)
    constants.push_back(value_of_constant(constant));
  for (const std::string& name : lowered.names) names.emplace_back(std::string_view(name));
  caches.assign(names.size(), {});
  is_prepared = true;
}

const Routine& Linker::link(const ir::Code& code) {
  std::unique_ptr<Routine>& routine = routines_[&code];
  if (!routine) routine = std::make_unique<Routine>(code);
  return *routine;
}

void Linker::unlink(const ir::Code& code) {
  routines_.erase(&code);
  for (const auto& child : code.children) unlink(*child);
}

}  // namespace everypath
