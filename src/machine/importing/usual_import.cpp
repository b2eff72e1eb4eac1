#include "machine/importing/usual_import.h"

#include <algorithm>
#include <array>

#include "machine/importing/recovery.h"
#include "model/accidents.h"
#include "model/memory/library_state.h"

namespace everypath {
namespace {

constexpr std::string_view kFlag = "import.is_usual";  // the prelude reads it too

}  // namespace

void make_imports_usual(Step& step) { remember(step, kFlag, Bool(true)); }

bool are_imports_usual(Step& step) { return !recall(step, kFlag).is_none(); }

bool is_spared_by_usual_import(std::string_view obstacle) {
  const auto says = [&](std::string_view part) {
    return obstacle.find(part) != std::string_view::npos;
  };
  constexpr auto kCauses =
      std::to_array<std::string_view>({accidents::kOneOrder, accidents::kOneHash,
                                       accidents::kOneAddress, "the docstring of a built-in"});
  return says("an import reads ") || says("an import asks ") || says("an import calls ") ||
         (says(kOnImport) && std::ranges::any_of(kCauses, says));
}

}  // namespace everypath
