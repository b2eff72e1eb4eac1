#include "machine/reflection/code_object.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/type.h"

namespace everypath {
namespace {

/// As in `inspect` and `__future__`.
enum CodeFlag : std::uint32_t {
  kOptimized = 0x1,
  kNewLocals = 0x2,
  kVarArgs = 0x4,
  kVarKeywords = 0x8,
  kNested = 0x10,
  kIsGenerator = 0x20,
  kIsCoroutine = 0x80,
  kIsAsyncGenerator = 0x200,
  kFutureAnnotations = 0x1000000,
};

bool is_function(const ir::Code& code) {
  return code.kind == ir::Code::Kind::kFunction || code.is_resumable();
}

std::int64_t count_parameters(const ir::Code& code, ParameterKind kind) {
  return is_function(code) ? std::ranges::count(code.parameters, kind, &ir::Parameter::kind) : 0;
}

std::int64_t flags_of(const ir::Code& code) {
  const std::array<std::pair<bool, std::uint32_t>, 8> flags{{
      {is_function(code), kOptimized | kNewLocals},
      {count_parameters(code, ParameterKind::kVarPositional) > 0, kVarArgs},
      {count_parameters(code, ParameterKind::kVarKeyword) > 0, kVarKeywords},
      {is_function(code) && code.qualified_name.find("<locals>") != std::string::npos, kNested},
      {code.kind == ir::Code::Kind::kGenerator, kIsGenerator},
      {code.kind == ir::Code::Kind::kCoroutine, kIsCoroutine},
      {code.kind == ir::Code::Kind::kAsyncGenerator, kIsAsyncGenerator},
      {code.module->postpones_annotations, kFutureAnnotations},
  }};
  std::uint32_t all = 0;
  for (const auto& [applies, flag] : flags) all |= applies ? flag : 0;
  return all;
}

/// The parameters, with `*args` after the keyword-only ones, and then the variables without a cell.
std::vector<Value> variable_names(const ir::Code& code) {
  using enum ParameterKind;
  std::vector<Value> names;
  if (!is_function(code)) return names;
  for (const auto kind :
       {kPositionalOnly, kPositionalOrKeyword, kKeywordOnly, kVarPositional, kVarKeyword}) {
    for (const ir::Parameter& parameter : code.parameters) {
      if (parameter.kind == kind) names.push_back(make_str(parameter.name));
    }
  }
  for (const ir::Variable& variable : code.variables) {
    if (variable.slot >= code.parameters.size() && !variable.in_cell)
      names.push_back(make_str(variable.name));
  }
  return names;
}

Value cell_names(const ir::Code& code, bool captured) {
  std::vector<const ir::Variable*> cells;
  for (const ir::Variable& variable : code.variables) {
    if (variable.in_cell && variable.captured == captured) cells.push_back(&variable);
  }
  const auto first_local = std::ranges::find_if(
      cells, [&](const ir::Variable* cell) { return cell->slot >= code.parameters.size(); });
  std::ranges::sort(first_local, cells.end(), {}, &ir::Variable::name);
  std::vector<Value> names;
  names.reserve(cells.size());
  for (const ir::Variable* cell : cells) names.push_back(make_str(cell->name));
  return make_tuple(std::move(names));
}

Value filename_of(const ir::Module& module) {
  if (module.top_level.kind == ir::Code::Kind::kSnippet) return make_str(module.path);
  if (module.is_model()) return make_str(fmt::format("<model of {}>", module.path));
  std::error_code ignored;
  return make_str(
      std::filesystem::weakly_canonical(std::filesystem::absolute(module.path), ignored).string());
}

Value code_with_fields(Step& step, Arguments arguments) {
  const CodeObject& original = as_code_object(step, arguments[0]);
  Attributes replaced = original.replaced;
  for (const TableEntry& entry : entries_of(step, arguments[1]))
    replaced.set(name_in(step, entry.key, "name"), entry.value);
  // Even a copy with nothing changed is another object.
  replaced.set("co_name", replaced.find("co_name") ? *replaced.find("co_name")
                                                   : make_str(original.routine->code->name));
  return code_object(*original.routine, std::move(replaced));
}

/// One for each instruction here, to go with `f_lasti` and `tb_lasti`.
Value code_positions(Step& step, Arguments arguments) {
  std::vector<Value> positions;
  for (const ir::Site& site : as_code_object(step, arguments[0]).routine->code->with_body().sites) {
    const Span span = site.span;
    positions.push_back(make_tuple(
        {Int(span.line), Int(span.end_line), Int(span.column) - 1, Int(span.end_column) - 1}));
  }
  return tuple_type().iterate(step, make_tuple(std::move(positions)));
}

class CodeType final : public Type {
 public:
  constexpr CodeType() : Type("code") {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{Native{"co_positions", code_positions, 1, 1}};
    return kMethods;
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kInternal) || &other.as<Internal>().type() != this) return false;
    if (self.as<Internal>().is_same_as(other.as<Internal>())) return true;
    for (const Name part : {Name("co_name"), Name("co_firstlineno")}) {
      if (equal(step, field(step, self, part), field(step, other, part))->is_false()) return false;
    }
    step.unsupported("comparing the bytecode of two code objects is not modelled");
  }

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    using enum ParameterKind;
    const auto& object = self.as<CodeObject>();
    if (const Value* replaced = object.replaced.find(name)) return *replaced;
    const ir::Code& code = *object.routine->code;
    if (name == "co_name") return make_str(code.name);
    if (name == "co_qualname") return make_str(code.qualified_name);
    if (name == "co_filename") return filename_of(*code.module);
    if (name == "co_firstlineno") return Int(code.first_line);
    if (name == "co_flags") return Int(flags_of(code));
    if (name == "co_argcount")
      return Int(count_parameters(code, kPositionalOnly) +
                 count_parameters(code, kPositionalOrKeyword));
    if (name == "co_posonlyargcount") return Int(count_parameters(code, kPositionalOnly));
    if (name == "co_kwonlyargcount") return Int(count_parameters(code, kKeywordOnly));
    if (name == "co_varnames") return make_tuple(variable_names(code.with_body()));
    if (name == "co_nlocals") return Int(std::ssize(variable_names(code.with_body())));
    if (name == "co_cellvars" || name == "co_freevars")
      return cell_names(code.with_body(), name == "co_freevars");
    return {};
  }
};

constexpr CodeType kCodeType;

}  // namespace

const Type& CodeObject::type() const { return kCodeType; }

bool CodeObject::is_same_as(const Internal& other) const {
  const auto& code = static_cast<const CodeObject&>(other);
  return this == &code ||
         (routine == code.routine && replaced.entries().empty() && code.replaced.entries().empty());
}

Value code_object(const Routine& routine, Attributes replaced) {
  return {Kind::kInternal, *make_rc<CodeObject>(routine, std::move(replaced))};
}

const CodeObject& as_code_object(Step& step, const Value& value) {
  if (&behaviour_of(value) != &kCodeType)
    step.raise(Error::kTypeError, "expected a code object, not {}", type_name(step, value));
  return value.as<CodeObject>();
}

Natives code_intrinsics() {
  static constexpr std::array kTable{
      Native{"code_with_fields", code_with_fields, 2, 2},
      Native{"code_type", [](Step&, Arguments) { return Value(kCodeType); }, 0, 0},
  };
  return kTable;
}

}  // namespace everypath
