#include "analysis/saved/saved_inputs.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "analysis/drivers/evidence.h"
#include "analysis/fuzzing/fuzzer.h"
#include "analysis/fuzzing/mutator.h"
#include "analysis/inputs/annotations.h"
#include "analysis/snapshots/late_imports.h"
#include "model/sequences/sequence.h"
#include "term/bigint.h"
#include "term/inspect.h"
#include "workers/codec.h"

namespace everypath {
namespace {

using Form = SymbolicType::Form;

constexpr double kSecondsForSavedInputs = 0.15;
constexpr std::size_t kLargestSavedInput = 16 << 10;

/// A `Witness`, with just enough of its type to tell the options of a union apart.
struct SavedWitness {
  Form form = Form::kConstant;
  Kind kind = Kind::kUnbound;
  std::string name;
  std::string digits;  // of a bool or an int
  double number = 0;
  std::u32string text;
  std::vector<SavedWitness> parts;
};

SavedWitness saved(const Witness& witness) {
  const SymbolicType& type = *witness.type;
  const Value& constant = witness.constant;
  SavedWitness plain{type.form, type.kind, type.text};
  if (type.form == Form::kBool) plain.digits = constant.as_bool().is_true() ? "1" : "0";
  if (type.form == Form::kInt) plain.digits = to_mpz(constant.as_int()).get_str();
  if (type.form == Form::kFloat) plain.number = constant.as_double().value_or(0);
  if (fuzzing::is_text(witness)) plain.text = constant_text(constant).value_or(U"");
  for (const Witness& part : witness.parts) plain.parts.push_back(saved(part));
  return plain;
}

/// The inputs, and then the histories.
std::vector<SavedWitness> saved(const Trial& trial) {
  std::vector<SavedWitness> values;
  for (const auto* witnesses : {&trial.inputs, &trial.histories}) {
    for (const Witness& witness : *witnesses) values.push_back(saved(witness));
  }
  return values;
}

std::optional<Witness> restored(const SavedWitness& plain, const SymbolicType& declared);

bool restore_text(const SavedWitness& plain, Witness& witness) {
  const SymbolicType& type = *witness.type;
  const auto is_letter = [&](char32_t letter) { return type.parts[0]->range.contains(letter); };
  if (!type.range.contains(std::ssize(plain.text)) || !std::ranges::all_of(plain.text, is_letter))
    return false;
  fuzzing::set_text(witness, plain.text);
  return true;
}

bool restore_parts(const SavedWitness& plain, Witness& witness) {
  const SymbolicType& type = *witness.type;
  const std::size_t count = plain.parts.size();
  const std::size_t width = type.parts.size();
  const bool has_items = type.form == Form::kSequence || type.form == Form::kTable;
  const bool fits = has_items ? count % width == 0 &&
                                    type.range.contains(static_cast<std::int64_t>(count / width))
                              : count == width;
  for (std::size_t at = 0; fits && at < count; ++at) {
    std::optional<Witness> part = restored(plain.parts[at], *type.parts[at % width]);
    if (!part) return false;
    witness.parts.push_back(std::move(*part));
  }
  return fits;
}

/// Gives whether the value is one of the witness's type.
bool restore_content(const SavedWitness& plain, Witness& witness) {
  const SymbolicType& type = *witness.type;
  if (plain.form != type.form || plain.kind != type.kind || plain.name != type.text) return false;
  if (type.form == Form::kConstant) {
    witness.constant = type.value;
  } else if (type.form == Form::kBool) {
    witness.constant = Bool(plain.digits == "1");
  } else if (type.form == Form::kInt) {
    witness.constant = from_mpz(mpz_class(plain.digits));
    return lies_in(witness.constant.as_int(), type.range).is_true();
  } else if (type.form == Form::kFloat) {
    witness.constant = Value::of_double(plain.number);
  } else {
    return fuzzing::is_text(witness) ? restore_text(plain, witness) : restore_parts(plain, witness);
  }
  return true;
}

std::optional<Witness> restored(const SavedWitness& plain, const SymbolicType& declared) {
  const SymbolicType& type = declared.resolved();
  std::optional<Witness> witness;
  if (type.form == Form::kUnion) {
    for (auto option = type.parts.begin(); !witness && option != type.parts.end(); ++option)
      witness = restored(plain, **option);
  } else if (Witness made{SymbolicTypeRef(&type)}; restore_content(plain, made)) {
    witness = std::move(made);
  }
  if (witness) witness->basis = std::max({witness->basis, type.basis, declared.basis});
  return witness;
}

std::optional<Trial> restored(const std::vector<SavedWitness>& values, const Subject& subject) {
  const std::size_t inputs = subject.inputs.size();
  if (values.size() != inputs + subject.histories.size()) return std::nullopt;
  Trial trial;
  for (std::size_t at = 0; at < values.size(); ++at) {
    std::optional<Witness> witness = restored(
        values[at], at < inputs ? *subject.inputs[at].type : *subject.histories[at - inputs].steps);
    if (!witness) return std::nullopt;
    (at < inputs ? trial.inputs : trial.histories).push_back(std::move(*witness));
  }
  trial.same_as.resize(inputs);
  return trial;
}

void run_saved_inputs(Session& session, const Subject& subject, Evidence& evidence) {
  const auto confirm = [&](const Trial& trial) {
    const std::size_t known = evidence.bugs.size();
    evidence.try_input(trial, fuzzing::kStepsOfARun);
    return evidence.bugs.size() > known;
  };
  fuzzing::Fuzzer fuzzer(session, subject, {.try_trial = confirm});
  session.attribute_to("saved input", [&] {
    for (const SavedInput& input : *session.options.saved_inputs) {
      const auto values = workers::decode<std::vector<SavedWitness>>(input.bytes);
      if (std::optional<Trial> trial = restored(values, subject)) fuzzer.adopt(std::move(*trial));
    }
  });
}

}  // namespace

void save_input(const Session& session, const Trial& trial, bool fails) {
  if (!session.options.on_input || trial.has_aliases()) return;
  const SavedInput input{workers::encode(saved(trial)), fails};
  if (input.bytes.size() <= kLargestSavedInput) session.options.on_input(input);
}

std::optional<Trial> same_input_for(const Subject& subject, const Trial& trial) {
  return restored(saved(trial), subject);
}

void try_saved_inputs(Session& session, const Subject& subject, Evidence& evidence) {
  const Options& options = session.options;
  // A concrete run would go past the user's bounds.
  if (!options.saved_inputs || options.unroll || options.max_forks) return;
  session.budget = Budget(kSecondsForSavedInputs, options.memory_bytes, options.interrupt);
  try {
    run_saved_inputs(session, subject, evidence);
  } catch (const LimitReached&) {  // NOLINT(bugprone-empty-catch): the failing ones came first
  }
}

std::vector<result::Finding> bugs_of_saved_inputs(const Workspace& workspace, const Target& target,
                                                  const Options& options) {
  std::vector<result::Finding> findings;
  in_session(workspace, options, [&](Session& session) {
    try {
      Subject subject = load_subject(session, target);
      declare_inputs(session, subject, kAllCircumstances);
      Evidence evidence(session, subject);
      run_saved_inputs(session, subject, evidence);
      for (Bug& bug : evidence.bugs) findings.push_back(std::move(bug.finding));
    } catch (const NotModelled&) {   // NOLINT(bugprone-empty-catch): no bug was shown
    } catch (const LimitReached&) {  // NOLINT(bugprone-empty-catch): nor here
    }
  });
  return findings;
}

}  // namespace everypath
