#include "machine/calls/call_chain.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "machine/importing/recovery.h"

namespace everypath {

std::string with_call_chain(std::string reason, const Frame* top) {
  constexpr std::ptrdiff_t kLongestChain = 4;
  if (reason.find(kOnImport) != std::string::npos) return reason;
  const Frame* innermost = nullptr;
  std::vector<std::string> calls;
  for (const Frame* frame = top;
       frame && !frame->routine->is_project() && frame->purpose != Frame::Purpose::kImport;
       frame = frame->caller.get()) {
    if (frame->routine->is_model()) continue;
    if (!innermost) innermost = frame;
    calls.push_back(frame->code().qualified_name);
  }
  if (!innermost) return reason;
  std::ranges::reverse(calls);
  if (std::ssize(calls) > kLongestChain) *calls.erase(calls.begin() + 2, calls.end() - 2) = "...";
  return fmt::format("{}, via {} at {}:{}", reason, fmt::join(calls, " > "),
                     short_path(*innermost->code().module), innermost->site().span.line);
}

std::string short_path(const ir::Module& module) {
  const std::filesystem::path path = module.path;
  return path.filename() == "__init__.py" ? path.parent_path().filename() / path.filename()
                                          : path.filename();
}

}  // namespace everypath
