#include "analysis/triage/experiments.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/fuzzing/mutator.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/triage/parts.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath {
namespace {

using Form = SymbolicType::Form;
using Role = Part::Role;

constexpr unsigned kRunsOfAnExperiment = 64;
constexpr std::uint64_t kStepsOfAnExperiment = 200'000;
constexpr std::uint64_t kSpareStepsOfARun = 10'000;
/// Texts that no format takes.
constexpr auto kJunk = std::to_array<std::u32string_view>({U"a", U"?!", U"no such thing"});
/// These do not say that a value is bad.
constexpr auto kNoRefusals = std::to_array<std::string_view>(
    {"AttributeError", "IndexError", "KeyError", "NotImplementedError", "StopIteration",
     "SystemExit", "TypeError"});

void add_texts(const Witness& like, std::span<const std::u32string_view> texts,
               std::vector<Witness>& values) {
  for (const std::u32string_view text : texts)
    fuzzing::set_text(values.emplace_back(like), std::u32string(text));
}

void add_numbers(const Witness& like, std::initializer_list<double> numbers,
                 std::vector<Witness>& values) {
  const Interval& range = like.type->range;
  for (const double number : numbers) {
    const auto whole = static_cast<std::int64_t>(number);
    if (like.type->form == Form::kFloat) {
      values.emplace_back(like).constant = Value::of_double(number);
    } else if (range.lower.value_or(whole) <= whole && whole <= range.upper.value_or(whole)) {
      values.emplace_back(like).constant = Int(whole);
    }
  }
}

/// Nothing for one that is large, or no number.
std::optional<double> small_number_in(const Witness& value) {
  constexpr double kLarge = 1e9;
  std::optional<double> number;
  if (value.type->form == Form::kFloat) number = value.constant.as_double();
  if (value.type->form == Form::kInt && value.constant.as_int().is_immediate())
    number = static_cast<double>(value.constant.as_int().immediate());
  return number && -kLarge < *number && *number < kLarge ? number : std::nullopt;
}

bool is_container(const Witness& value) {
  return !fuzzing::is_text(value) &&
         (value.type->form == Form::kSequence || value.type->form == Form::kTable);
}

/// Empty, zero or negative.
bool is_edge(const Witness& value) {
  if (fuzzing::is_text(value)) return constant_text(value.constant)->empty();
  return is_container(value) ? value.parts.empty() : small_number_in(value).value_or(1) <= 0;
}

std::vector<Witness> ordinary_values_for(const Witness& edge);

/// The container with one more item, unless it can hold none.
void add_longer(const Witness& container, std::vector<Witness>& values) {
  if (container.type->parts[0]->options().empty()) return;
  Witness& longer = values.emplace_back(container);
  for (const SymbolicTypeRef& type : container.type->parts) {
    Witness item = fuzzing::simplest_witness(*type);
    if (!is_container(item) && is_edge(item)) {
      if (std::vector<Witness> others = ordinary_values_for(item); !others.empty())
        item = std::move(others[0]);
    }
    longer.parts.push_back(std::move(item));
  }
}

std::vector<Witness> ordinary_values_for(const Witness& edge) {
  std::vector<Witness> values;
  if (fuzzing::is_text(edge)) {
    add_texts(edge, std::to_array<std::u32string_view>({U"a", U"1", U" "}), values);
  } else if (is_container(edge)) {
    add_longer(edge, values);
  } else {
    add_numbers(edge, {edge.type->form == Form::kFloat ? 0.5 : 1, 2, 7}, values);
  }
  return values;
}

/// For a text, the first are `kJunk`.
std::vector<Witness> values_near(const Witness& value) {
  std::vector<Witness> values;
  if (fuzzing::is_text(value)) {
    const std::u32string text = *constant_text(value.constant);
    add_texts(value, kJunk, values);
    add_texts(value, std::to_array<std::u32string_view>({U"1", U"", text + U'1'}), values);
  } else if (is_container(value)) {
    add_longer(value, values);
    if (!value.parts.empty()) values.emplace_back(value).parts.clear();
  } else {
    const double number = small_number_in(value).value_or(1);
    add_numbers(value, {number + 1, number - 1, 1, 0, -1, 1000}, values);
  }
  return values;
}

class Experimenter {
 public:
  explicit Experimenter(const FailingCall& call)
      : call_(call), trial_(call.trial), anatomy_(anatomy_of(call.session, call.subject, trial_)) {}

  Observations observe() {
    list_ingredients();
    allow_runs();
    for (const Part& part : anatomy_.parts) {
      const bool is_number = small_number_in(*part.value).has_value();
      // The numbers that the outside world gives mostly say what happens there.
      const bool is_free = part.role == Role::kWorld ? part.value->type->form == Form::kFloat
                                                     : !(is_number && part.is_component);
      if (is_free && is_edge(*part.value) && !try_without_edge(part)) note_need(part);
    }
    allow_runs();
    visit_neighbours();
    return std::move(seen_);
  }

 private:
  enum class Outcome : std::uint8_t {
    kNotTried,
    kNotCalled,
    kFailsAlike,
    kEndsOtherwise,
    kRefuses,
    kReturns,
  };

  struct Variation {
    const Part* part = nullptr;
    std::vector<Witness> values;
    std::vector<Outcome> outcomes = {};  // one for each value
  };

  void list_ingredients() {
    Ingredients& given = seen_.given;
    given.has_hand_built_object = anatomy_.has_hand_built_object;
    given.has_hand_built_argument = anatomy_.has_hand_built_argument;
    given.has_earlier_calls = std::ranges::any_of(
        trial_.histories, [](const Witness& history) { return !history.parts.empty(); });
    for (const Part& part : anatomy_.parts) {
      given.has_container |= part.role != Role::kWorld && is_container(*part.value);
      given.has_option |= part.role == Role::kOption;
      given.has_container_as_option |= part.role == Role::kOption && is_container(*part.value);
      if (!part.is_given_as_data()) continue;
      given.has_data = true;
      given.has_integer |= part.value->type->form == Form::kInt;
      given.has_library_object |= part.is_component;
      const bool is_text = fuzzing::is_text(*part.value);
      texts_ += is_text ? 1 : 0;
      given.has_only_text &= is_text;
    }
    given.has_text = texts_ > 0;
  }

  /// Leaves an ordinary value in the trial, if it fails alike. Gives false if the edge is needed.
  bool try_without_edge(const Part& part) {
    bool is_needed = false;
    for (Witness& ordinary : ordinary_values_for(*part.value)) {
      const Outcome outcome = run_with(part, ordinary);
      if (outcome == Outcome::kFailsAlike) {
        *part.value = std::move(ordinary);
        return true;
      }
      is_needed |= outcome != Outcome::kNotCalled;
    }
    return !is_needed;
  }

  void note_need(const Part& part) {
    Needs& needs = seen_.needs;
    const std::optional<double> number = small_number_in(*part.value);
    if (part.role == Role::kWorld) {
      needs.unlikely_draw = true;
    } else if (part.role == Role::kOption) {
      needs.edge_in_an_option = true;
    } else if (part.role == Role::kSetUp || part.role == Role::kField) {
      (is_container(*part.value) ? needs.empty_container_in_an_object
                                 : needs.other_edge_in_an_object) = true;
    } else if (!number) {
      (part.role == Role::kItem ? needs.empty_item : needs.empty_argument) = true;
      needs.empty_text |= fuzzing::is_text(*part.value);
    } else {
      needs.zero_or_less = true;
      if (part.role != Role::kMain)
        (*number < 0 ? needs.negative_beside_the_data : needs.zero_beside_the_data) = true;
    }
  }

  /// Each part gets its first turn before any gets a second.
  void visit_neighbours() {
    std::vector<Variation> variations;
    std::size_t turns = 0;
    for (const Part& part : anatomy_.parts) {
      const bool is_varied =
          part.is_given_as_data() || (part.role != Role::kOption && fuzzing::is_text(*part.value));
      if (!is_varied) continue;
      variations.push_back({&part, values_near(*part.value)});
      turns = std::max(turns, variations.back().values.size());
    }
    for (std::size_t turn = 0; turn < turns; ++turn) {
      for (auto& [part, values, outcomes] : variations) {
        if (turn >= values.size()) continue;
        outcomes.push_back(run_with(*part, values[turn]));
        if (outcomes.back() == Outcome::kRefuses && part->role != Role::kSetUp) note_refusal();
      }
    }
    for (const Variation& variation : variations) learn_from(variation);
  }

  void learn_from(const Variation& variation) {
    const auto& [part, values, outcomes] = variation;
    Neighbours& neighbours = seen_.neighbours;
    const bool copes =
        std::ranges::any_of(outcomes, [](Outcome each) { return each >= Outcome::kRefuses; });
    neighbours.ends_otherwise |= copes || contains(outcomes, Outcome::kEndsOtherwise);
    const Outcome worst_on_junk = fuzzing::is_text(*part->value)
                                      ? std::ranges::min(std::span(outcomes).first(kJunk.size()))
                                      : Outcome::kNotTried;
    if (part->role == Role::kWorld) {
      neighbours.works_on_other_outside_data |= copes;
    } else if (part->role == Role::kSetUp) {
      // An object that can be made from any text is as good as an argument.
      neighbours.copes |= worst_on_junk == Outcome::kReturns;
    } else {
      neighbours.copes |= copes;
      neighbours.copes_with_junk |= worst_on_junk >= Outcome::kRefuses;
      neighbours.answers_junk |= worst_on_junk == Outcome::kReturns && texts_ == 1;
    }
  }

  void note_refusal() {
    Neighbours& neighbours = seen_.neighbours;
    if (neighbours.refusal.empty()) neighbours.refusal = last_refusal_;
    neighbours.refuses_in_the_same_way |= call_.raises_a_kind_of(last_refusal_);
  }

  void allow_runs() {
    runs_left_ = kRunsOfAnExperiment;
    most_work_ = call_.session.machine.work() + kStepsOfAnExperiment + (8 * call_.steps);
  }

  /// The parts inside the value stay where they are.
  Outcome run_with(const Part& part, Witness& value) {
    if (runs_left_ == 0 || call_.session.machine.work() > most_work_) return Outcome::kNotTried;
    --runs_left_;
    std::swap(*part.value, value);
    const Outcome outcome = fuzzing::repeats_a_key(trial_) ? Outcome::kNotCalled : run();
    std::swap(*part.value, value);
    return outcome;
  }

  Outcome run() {
    Session& session = call_.session;
    ConcreteCall concrete(session, call_.subject, trial_, (4 * call_.steps) + kSpareStepsOfARun);
    const std::optional<Leaf> ended = concrete.run(session.machine);
    if (!ended || !concrete.harness.was_called(*ended)) return Outcome::kNotCalled;
    const Leaf& leaf = *ended;
    if (const std::optional<Failure> failure = failure_of(session, call_.subject, leaf))
      return failure == call_.failure ? Outcome::kFailsAlike : Outcome::kEndsOtherwise;
    if (leaf.ending.is(Ending::Kind::kReturn)) return Outcome::kReturns;
    if (!leaf.ending.is(Ending::Kind::kException)) return Outcome::kEndsOtherwise;
    last_refusal_ = exception_name(session, leaf);
    return contains(kNoRefusals, last_refusal_) ? Outcome::kEndsOtherwise : Outcome::kRefuses;
  }

  const FailingCall& call_;
  Trial trial_;
  Anatomy anatomy_;
  Observations seen_;
  std::size_t texts_ = 0;
  std::string last_refusal_;
  unsigned runs_left_ = 0;
  std::uint64_t most_work_ = 0;
};

}  // namespace

Observations experiment_on(const FailingCall& call) {
  // So the search takes the same turns, whatever is learned here.
  const std::uint64_t work = call.session.machine.work();
  Observations seen = Experimenter(call).observe();
  call.session.machine.set_work(work);
  return seen;
}

}  // namespace everypath
