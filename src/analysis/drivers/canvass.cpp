#include "analysis/drivers/canvass.h"

#include <algorithm>
#include <utility>

#include "spell/sampling.h"
#include "spell/witness.h"
#include "term/inspect.h"

namespace everypath {
namespace {

constexpr std::uint64_t kNeverDue = UINT64_MAX;
/// What it costs to write and read the literals of a concrete run.
constexpr std::uint64_t kOverheadOfAProbe = 100;
/// Once the paths have run out, so many concrete runs try to settle what they left open.
constexpr unsigned kLastProbes = 200;
constexpr unsigned kSizeOfLargestProbe = 10;

/// Those that a value of `Any` may be seldom get as far as the solver.
bool has_floats(const Input& input) {
  bool is_found = false;
  input.shape->for_each_part([&](const Shape& part) {
    const auto is_real = [](const ShapeRef& it) { return it->form == Shape::Form::kFloat; };
    is_found = is_found ||
               (part.basis != Shape::Basis::kAnything && std::ranges::any_of(part.parts, is_real));
  });
  return input.is_used && (is_found || input.shape->form == Shape::Form::kFloat);
}

bool has_lengths(const Input& input) {
  return input.is_used && (input.shape->contains(Shape::Form::kSequence) ||
                           input.shape->contains(Shape::Form::kTable));
}

bool has_quantified_fact(const Path& path) {
  for (const Path::Link* link = path.last(); link; link = link->previous.get()) {
    if ((features_of(link->fact.condition) & (kHasQuantifier | kHasSumOver)) != 0) return true;
  }
  return false;
}

}  // namespace

Canvass::Track::Track(Canvass& owner, std::optional<std::int64_t> longest,
                      std::optional<std::uint64_t> pinning_seed)
    : course(owner.open_(longest)),
      lane(owner.session_, owner.subject_, *course, owner.pace_.order, pinning_seed) {}

void Canvass::Track::follow_some_input() {
  if (const std::optional<Leaf> leaf = lane.search().next()) course->examine(*leaf, false);
}

Canvass::Canvass(Session& session, const Subject& subject, Opener open, const Pace& pace)
    : session_(session),
      subject_(subject),
      open_(std::move(open)),
      pace_(pace),
      all_inputs_(*this, std::nullopt),
      wants_longer_inputs_(!pace.lengthens_only_for_quantifiers),
      random_(session.options.seed) {
  if (std::ranges::any_of(subject.inputs, has_floats))
    spent_on_all_ = spent_on_short_ = pace.lead_of_probes_on_floats;
  if (session.options.mode != Options::Mode::kConcolic &&
      std::ranges::any_of(subject.inputs, has_lengths)) {
    short_inputs_.emplace(*this, pace.short_lengths[0]);
  }
}

bool Canvass::wants_short_inputs() const {
  return short_inputs_ &&
         (!short_inputs_->lane.search().is_done() ||
          (wants_longer_inputs_ && short_length_ + 1 < pace_.short_lengths.size()));
}

bool Canvass::wants_probes() const {
  // A concrete run would go past a bound that the user has set.
  if (session_.options.unroll || session_.options.max_forks || all_inputs_.course->roots().empty())
    return false;
  return !all_paths().is_done() || probes_ < kLastProbes;
}

std::uint64_t Canvass::all_due() const {
  return all_paths().is_done() ? kNeverDue : pace_.lead_of_short_inputs + spent_on_all_;
}

std::uint64_t Canvass::short_due() const {
  return wants_short_inputs() ? spent_on_short_ : kNeverDue;
}

std::uint64_t Canvass::probe_due() const {
  return wants_probes() ? pace_.first_probe_at + pace_.parts_for_probes * spent_on_probes_
                        : kNeverDue;
}

std::uint64_t Canvass::next_due() const { return std::min({all_due(), short_due(), probe_due()}); }

bool Canvass::is_over() const { return next_due() == kNeverDue; }

void Canvass::take_turn() {
  const std::uint64_t due = next_due();
  const std::uint64_t start = session_.effort();
  if (short_due() == due) {
    follow_short_input();
    spent_on_short_ += session_.effort() - start;
  } else if (all_due() == due) {
    follow_any_input();
    spent_on_all_ += session_.effort() - start;
  } else {
    probe();
    spent_on_probes_ += session_.effort() - start + kOverheadOfAProbe;
  }
}

void Canvass::follow_any_input() {
  const std::optional<Leaf> leaf = all_inputs_.lane.search().next();
  if (short_inputs_ && !wants_longer_inputs_) {
    wants_longer_inputs_ =
        has_quantified_fact((leaf ? *leaf : all_paths().postponed().back()).state.path);
  }
  if (!leaf) return;
  has_solver_given_up_ =
      has_solver_given_up_ || leaf->state.notes.has(Note::Kind::kUndecidedBranch);
  all_inputs_.course->examine(*leaf, true);
}

void Canvass::follow_short_input() {
  if (short_inputs_->lane.search().is_done())
    short_inputs_.emplace(*this, pace_.short_lengths[++short_length_]);
  short_inputs_->follow_some_input();
}

/// Once the linear conditions around one first input run out, another is drawn.
void Canvass::follow_pinned_input() {
  if (!pinned_inputs_ || pinned_inputs_->lane.search().is_done())
    pinned_inputs_.emplace(*this, std::nullopt, session_.options.seed + probes_);
  pinned_inputs_->follow_some_input();
}

bool Canvass::probe_up_to(unsigned count) {
  if (subject_.inputs.empty() || probes_ >= count) return false;
  probe();
  return true;
}

/// Runs a random input, or one that leads to a path that was cut.
void Canvass::probe() {
  const unsigned number = probes_++;
  if (pace_.pins_operands && has_solver_given_up_ && number % 2 == 0) return follow_pinned_input();
  Course& course = *all_inputs_.course;
  const std::vector<Leaf>& postponed = all_paths().postponed();
  if (probes_ % pace_.probes_per_cut_path != 0 || postponed.empty()) {
    const unsigned size = (number + pace_.probes_per_size - 1) / pace_.probes_per_size;
    course.try_input(course.roots(),
                     random_model(course.roots(), random_, std::min(size, kSizeOfLargestProbe)));
    return;
  }
  const State& cut = postponed[random_() % postponed.size()].state;
  const std::vector<const Origin*> unknowns = course.unknowns(cut);
  if (const auto input = small_model(session_.machine.solver(), cut.path, unknowns))
    course.try_input(unknowns, *input);
}

}  // namespace everypath
