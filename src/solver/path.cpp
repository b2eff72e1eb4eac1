#include "solver/path.h"

#include <algorithm>
#include <utility>

#include "term/evaluation/evaluator.h"

namespace everypath {

Path Path::with(Bool condition, Role role) const {
  if (condition.is_true()) return *this;
  const Rc<Link> link = make_rc<Link>();
  link->fact = {std::move(condition), role};
  link->previous = last_;
  link->size = size() + 1;
  Path longer = *this;
  longer.last_ = link;
  return longer;
}

Path Path::with_model(Model model) const {
  Path witnessed = *this;
  witnessed.model_ = std::move(model);
  witnessed.satisfied_ = size();
  return witnessed;
}

std::vector<Fact> Path::facts(std::size_t from) const {
  std::vector<Fact> facts;
  for (const Link* link = last(); link && link->size > from; link = link->previous.get()) {
    facts.push_back(link->fact);
  }
  std::ranges::reverse(facts);
  return facts;
}

Path Path::prefix(std::size_t count) const {
  const Link* link = last();
  while (link && link->size > count) link = link->previous.get();
  Path shorter;
  shorter.last_ = Rc<const Link>(link);
  shorter.model_ = model_;
  shorter.satisfied_ = satisfied_ == kRefuted ? 0 : std::min(satisfied_, shorter.size());
  return shorter;
}

std::size_t Path::shared_size(const Path& other) const {
  const Link* left = last();
  const Link* right = other.last();
  while (left && right && left != right) {
    const Link*& longer = left->size >= right->size ? left : right;
    longer = longer->previous.get();
  }
  return left && right ? left->size : 0;
}

std::optional<Model> Path::model() const {
  if (satisfied_ == size()) return model_;
  if (satisfied_ == kRefuted) return std::nullopt;
  Evaluator evaluator(model_);
  for (const Link* link = last(); link && link->size > satisfied_; link = link->previous.get()) {
    if (!evaluator.satisfies(link->fact.condition)) {
      satisfied_ = kRefuted;
      return std::nullopt;
    }
  }
  satisfied_ = size();
  return model_;
}

}  // namespace everypath
