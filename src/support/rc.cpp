#include "support/rc.h"

#include <vector>

namespace everypath {
namespace {

constexpr int kMostNesting = 64;

/// How far it has got in deleting a chain of `Counted` objects.
struct Deletion {
  int nesting = 0;
  std::vector<const Counted*>* postponed = nullptr;
};
constinit Deletion deletion;

/// Deletes the rest of a long chain piece by piece.
[[gnu::noinline]] void delete_in_pieces(const Counted* first) {
  if (deletion.postponed) return deletion.postponed->push_back(first);
  std::vector<const Counted*> backlog{first};
  deletion = {.nesting = 0, .postponed = &backlog};
  while (!backlog.empty()) {
    const Counted* next = backlog.back();
    backlog.pop_back();
    delete next;
  }
  deletion = {.nesting = kMostNesting};
}

}  // namespace

void Counted::destroy() const {
  if (deletion.nesting == kMostNesting) return delete_in_pieces(this);
  ++deletion.nesting;
  delete this;
  --deletion.nesting;
}

}  // namespace everypath
