#include "analysis/subject/reproducers/reproducer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/notations.h"
#include "analysis/subject/reproducers/script_writer.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/text/constant_repr.h"
#include "support/mangling.h"
#include "support/utf8.h"

namespace everypath {
namespace {

std::string quoted_text(std::string_view text) { return repr_of_text(decode_utf8(text)); }

/// `ring_buffer` for `RingBuffer`.
std::string in_snake_case(std::string_view name) {
  std::string words;
  bool follows_lower_case = false;
  for (const char letter : name.substr(name.rfind('.') + 1)) {
    const auto code = static_cast<unsigned char>(letter);
    if (std::isupper(code) != 0 && follows_lower_case) words += '_';
    follows_lower_case = std::islower(code) != 0;
    words += static_cast<char>(std::tolower(code));
  }
  return words;
}

bool is_a_keyword(const std::string& word) {
  constexpr std::string_view kKeywords =
      " and as assert async await break class continue def del elif else except finally for from"
      " global if import in is lambda nonlocal not or pass raise return try while with yield ";
  return kKeywords.find(' ' + word + ' ') != std::string_view::npos;
}

class Reproducer {
 public:
  Reproducer(Session& session, const Subject& subject, const Trial& trial, const Leaf& leaf)
      : session_(session),
        machine_(session.machine),
        subject_(subject),
        trial_(trial),
        leaf_(leaf) {}

  /// Runs inside a look at the state in which the run ended.
  std::string write() {
    module_ = machine_.read<Module>(subject_.module).name;
    const ir::Clause* clause = broken_clause();
    if (clause) {
      for (const Input& input : subject_.inputs) script_.reserve(input.name);
    }
    set_up_the_world();
    make_inputs(clause != nullptr);
    for (std::size_t at = 0; at < trial_.histories.size(); ++at) add_history(at);
    if (clause) {
      add_check(*clause);
    } else {
      script_.add(call());
    }
    return script_.text();
  }

  /// Whether the call alone would not fail.
  [[nodiscard]] bool takes_statements() const { return takes_statements_; }

 private:
  std::string source(const Witness& witness) {
    return source_of(witness,
                     [&](const Notation::Piece& piece) { return script_.name_of(piece.name); });
  }

  std::vector<Value> listed(const Value& sequence) {
    return items_of(machine_, sequence).enumerate(machine_);
  }

  void set_up_the_world() {
    if (recall(machine_, "reproducer.writers").is_none()) return;
    std::string why;
    const Value setup =
        attempt(session_, [&] { return machine_.hand_over("runtime.reproducer.setup", {}); }, &why);
    if (!setup.is_bound()) {
      script_.add("# The outside world of this run is not set up here: " + why);
      return;
    }
    const std::vector<Value> parts = listed(setup);
    for (const char* name : {"folder", "patches"}) script_.reserve(name);
    for (const Value& module : listed(parts[0])) script_.import_module(text_in(module));
    for (const Value& context : listed(parts[1])) script_.enter(text_in(context));
    for (const Value& statement : listed(parts[2])) script_.add(text_in(statement));
    for (const Value& statement : listed(parts[3])) script_.add_before_imports(text_in(statement));
    takes_statements_ =
        !listed(parts[1]).empty() || !listed(parts[2]).empty() || !listed(parts[3]).empty();
  }

  [[nodiscard]] bool has_history(std::size_t input) const {
    for (std::size_t at = 0; at < trial_.histories.size(); ++at) {
      if (subject_.histories[at].input == input && !trial_.histories[at].parts.empty()) return true;
    }
    return false;
  }

  /// `by_their_names` if a clause is going to speak of them.
  void make_inputs(bool by_their_names) {
    for (std::size_t at = 0; at < trial_.inputs.size(); ++at)
      arguments_.push_back(trial_.same_as[at] ? "" : source(trial_.inputs[at]));
    for (std::size_t at = 0; at < arguments_.size(); ++at) {
      const std::string& name = subject_.inputs[at].name;
      if (const auto earlier = trial_.same_as[at]) arguments_[at] = arguments_[*earlier];
      const bool is_shared = std::ranges::count(trial_.same_as, at) > 0;
      const bool is_receiver =
          at == 0 && subject_.receiver == Receiver::kObject && !subject_.is_constructor();
      takes_statements_ = takes_statements_ || is_shared;
      if (!by_their_names && (trial_.same_as[at] || !(is_shared || is_receiver || has_history(at))))
        continue;
      const std::string like_its_class =
          is_receiver ? in_snake_case(trial_.inputs[at].type->text) : "";
      const bool keeps_name = like_its_class.empty() || is_a_keyword(like_its_class);
      const std::string variable =
          by_their_names ? name : script_.new_variable(keeps_name ? name : like_its_class);
      script_.add(fmt::format("{} = {}", variable, std::exchange(arguments_[at], variable)));
    }
  }

  void add_history(std::size_t history) {
    const std::optional<std::size_t> input = subject_.histories[history].input;
    const std::vector<Value> raised = listed(leaf_.state.anchors[subject_.inputs.size() + history]);
    const std::vector<Witness>& steps = trial_.histories[history].parts;
    for (std::size_t at = 0; at < steps.size(); ++at) {
      std::string statement = (input ? arguments_[*input] : "") + source(steps[at]);
      if (!raised[at].is_none()) {
        const std::optional<Notation> type = Notations(machine_, subject_.module).of(raised[at]);
        script_.import_module("contextlib");
        statement =
            fmt::format("with contextlib.suppress({}):\n    {}",
                        type ? script_.name_of(type->pieces[0].name) : "Exception", statement);
      }
      script_.add(std::move(statement));
      takes_statements_ = true;
    }
  }

  [[nodiscard]] std::string argument_list(std::size_t first) const {
    const bool is_undecorated =
        subject_.callee.is(Kind::kFunction) &&
        machine_.read<Function>(subject_.callee).routine->code == subject_.code;
    bool by_position = !is_undecorated;
    for (std::size_t at = 0; at < arguments_.size(); ++at)
      by_position = by_position || (subject_.inputs[at].kind == ParameterKind::kVarPositional &&
                                    arguments_[at] != "()");
    std::vector<std::string> parts;
    for (std::size_t at = first; at < arguments_.size(); ++at) {
      const Input& input = subject_.inputs[at];
      const std::string& text = arguments_[at];
      if (input.kind == ParameterKind::kVarPositional || input.kind == ParameterKind::kVarKeyword) {
        if (text != "()" && text != "{}")
          parts.push_back((input.kind == ParameterKind::kVarKeyword ? "**" : "*") + text);
      } else if (trial_.inputs[at].type->is_default && !trial_.same_as[at]) {
        by_position = false;
      } else if (input.kind == ParameterKind::kPositionalOnly ||
                 (by_position && input.kind != ParameterKind::kKeywordOnly)) {
        parts.push_back(text);
      } else {
        parts.push_back(input.name + '=' + text);
      }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  std::string run_as_script() {
    std::vector<std::string> globals;
    for (std::size_t at = 0; at < arguments_.size(); ++at)
      globals.push_back(
          fmt::format("{}: {}", quoted_text(subject_.inputs[at].name), arguments_[at]));
    script_.import_module("runpy");
    const std::string name = session_.workspace.module_name(subject_.code->module->path);
    return fmt::format(
        "runpy.{}, {}run_name='__main__')",
        name == kImportedMain ? "run_path('__main__.py'" : "run_module(" + quoted_text(name),
        globals.empty() ? "" : fmt::format("{{{}}}, ", fmt::join(globals, ", ")));
  }

  /// As a user would write it, where that is sure to run the subject.
  std::string plain_call() {
    if (subject_.is_top_level()) return run_as_script();
    if (subject_.is_validator()) return arguments_[0];
    const std::string& own = subject_.code->name;
    if (subject_.path_to_callee.ends_with(".__wrapped__")) return call_by_path();
    const Name name = machine_.intern(
        subject_.owner.is_bound() ? mangled(class_name(machine_, subject_.owner), own) : own);
    const Value member =
        subject_.owner.is_bound() ? find_own(machine_, subject_.owner, name) : Value();
    if (subject_.receiver == Receiver::kObject && own == "__init__") {
      const Witness& blank = trial_.inputs[0];
      if (arguments_[0] != subject_.inputs[0].name && blank.parts.size() == 1 &&
          blank.type->text.ends_with("__new__"))
        return fmt::format("{}({})", source(blank.parts[0]), argument_list(1));
    } else if (subject_.receiver == Receiver::kClass && own != "__new__") {
      return fmt::format("{}.{}({})", arguments_[0], name.text(), argument_list(1));
    } else if (subject_.receiver == Receiver::kObject &&
               trial_.inputs[0].type->form != SymbolicType::Form::kUnbuildable) {
      if (member.is(Kind::kFunction))
        return fmt::format("{}.{}({})", arguments_[0], name.text(), argument_list(1));
      const bool is_property =
          member.is_bound() && type_name(machine_, member).ends_with("property");
      if (is_property && subject_.name.ends_with(own))
        return fmt::format("{}.{}", arguments_[0], name.text());
      if (is_property && subject_.name.ends_with(".fset"))
        return fmt::format("{}.{} = {}", arguments_[0], name.text(), arguments_.at(1));
    }
    return call_by_path();
  }

  std::string call_by_path() {
    return fmt::format("{}({})", script_.name_of({module_, subject_.path_to_callee}),
                       argument_list(0));
  }

  std::string call() {
    std::string text = plain_call();
    const ir::Code::Kind kind = subject_.code->kind;
    if (kind == ir::Code::Kind::kCoroutine || kind == ir::Code::Kind::kAsyncGenerator) {
      script_.import_module("asyncio");
      if (kind == ir::Code::Kind::kCoroutine) return "asyncio.run(" + text + ')';
      script_.add("async def drain(items):\n    return [item async for item in items]");
      return "asyncio.run(drain(" + text + "))";
    }
    if (subject_.code->kind == ir::Code::Kind::kGenerator || was_drained())
      return "list(" + text + ')';
    return text;
  }

  [[nodiscard]] bool was_drained() const {
    return leaf_.ending.is(Ending::Kind::kException) &&
           find_own_attribute(machine_, leaf_.ending.value, "__everypath_yielded__").is_bound();
  }

  /// The postcondition or class invariant that the run has broken, if that is how it ended.
  [[nodiscard]] const ir::Clause* broken_clause() const {
    const Ending& ending = leaf_.ending;
    if (!ending.is(Ending::Kind::kViolation) || !ending.where.code) return nullptr;
    for (const ir::Clause& clause : ending.where.code->contract.post) {
      if (clause.span == ending.where.span) return &clause;
    }
    for (const ClassInvariant& invariant : subject_.kept_invariants) {
      if (invariant.clause->code.get() == ending.where.code) return invariant.clause;
    }
    return nullptr;
  }

  void import_globals_of(const ir::Code& code) {
    for (const ir::Instruction& instruction : code.instructions) {
      if (instruction.opcode != ir::Opcode::kLoadGlobal) continue;
      const std::string& name = code.names[instruction.index];
      if (machine_.read<Module>(subject_.module).globals.find(machine_.intern(name))) {
        const std::string local = script_.name_of({module_, name});
        if (local != name) script_.add(fmt::format("{} = {}", name, local));
      } else if (name == "implies") {
        script_.add("implies = lambda premise, conclusion: not premise or conclusion");
      }
    }
    for (const auto& child : code.children) import_globals_of(*child);
  }

  void add_check(const ir::Clause& clause) {
    const auto mentions = [&](std::string_view name) {
      return std::ranges::count(clause.code->parameters, name, &ir::Parameter::name) > 0;
    };
    if (mentions("__old__")) {
      std::vector<std::string> copies;
      for (const Input& input : subject_.inputs)
        copies.push_back(fmt::format("{0}={0}", input.name));
      script_.add(fmt::format("__old__ = {}({}({}))", script_.name_of({"copy", "deepcopy"}),
                              script_.name_of({"types", "SimpleNamespace"}),
                              fmt::join(copies, ", ")));
    }
    script_.add(std::string(mentions("_") ? "_ = " : "") +
                (mentions("__return__") ? "__return__ = " : "") + call());
    if (mentions("self") && !subject_.inputs.empty() && subject_.inputs[0].name != "self")
      script_.add("self = " + subject_.inputs[0].name);
    import_globals_of(*clause.code);
    script_.add("assert " + clause.text);
  }

  Session& session_;
  Machine& machine_;
  const Subject& subject_;
  const Trial& trial_;
  const Leaf& leaf_;
  std::string module_;
  ScriptWriter script_;
  std::vector<std::string> arguments_;  // an expression for each input
  bool takes_statements_ = false;
};

}  // namespace

void add_reproducer(Session& session, const Subject& subject, const Trial& trial, const Leaf& leaf,
                    result::Finding& finding) {
  if (subject.code->module->language != ir::Module::Language::kPython) return;
  Reproducer reproducer(session, subject, trial, leaf);
  State state = leaf.state;
  perform(session.machine, state, [&] {
    finding.reproducer = reproducer.write();
    return Value::none();
  });
  finding.needs_reproducer =
      reproducer.takes_statements() || finding.call.find("__import__(") != std::string::npos;
}

}  // namespace everypath
