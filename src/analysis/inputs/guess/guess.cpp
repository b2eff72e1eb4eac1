#include "analysis/inputs/guess/guess.h"

namespace everypath {

std::vector<Guess> guess_types(const Workspace& /*workspace*/, const ir::Code& /*function*/,
                               std::size_t /*position*/) {
  return {};
}

}  // namespace everypath
