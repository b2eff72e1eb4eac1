#include "support/rc.h"

#include <vector>

namespace everypath {
namespace {

/// How far it has got in deleting a chain of `Counted` objects.
struct Deletion {
  int nesting = 0;
  std::vector<const Counted*>* postponed = nullptr;
};
constinit Deletion deletion;

}  // namespace

void Counted::destroy() const {
  constexpr int kMaxNesting = 64;
  auto& [nesting, postponed] = deletion;

  if (nesting >= kMaxNesting) {
    postponed->push_back(this);
    return;
  }
  std::vector<const Counted*> backlog;
  if (nesting++ == 0) postponed = &backlog;
  delete this;
  while (!backlog.empty()) {
    const Counted* next = backlog.back();
    backlog.pop_back();
    delete next;
  }
  if (--nesting == 0) postponed = nullptr;
}

}  // namespace everypath
