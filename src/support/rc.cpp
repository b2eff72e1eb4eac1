#include "support/rc.h"

#include <vector>

#include "support/memory.h"

namespace everypath {

void Counted::destroy() const {
  constexpr int kMaxNesting = 64;
  auto& [nesting, postponed] = thread_deletion;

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
