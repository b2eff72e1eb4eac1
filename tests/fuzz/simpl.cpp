// Any bytes are refused with a syntax error that has a place, or give a whole program.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "syntax/parser.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace everypath;
  try {
    const auto program =
        syntax::parse_simpl(syntax::Source("fuzz.simpl", std::string(data, data + size)));
    if (program.functions.empty() || program.call.kind != ast::simpl::Kind::kCall) std::abort();
  } catch (const syntax::SyntaxError& error) {
    if (error.span().line == 0) std::abort();
  }
  return 0;
}
