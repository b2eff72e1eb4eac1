// Any bytes are refused with a syntax error, or give a tree that can be printed, parsed again to
// the same text, and transformed.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "transform/transform.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace everypath;
  using enum transform::Step;
  const auto parse = [](const std::string& text) {
    return syntax::parse_module(syntax::Source("fuzz.minipy", text));
  };
  std::string printed;
  try {
    const ast::Module module = parse({data, data + size});
    printed = syntax::print(module);
    transform::apply(module, {kContracts, kMethodFrames, kLoopScopes},
                     {[](const std::string& /*function*/) { return true; }});
  } catch (const syntax::SyntaxError&) {
    return 0;
  }
  if (syntax::print(parse(printed)) != printed) std::abort();
  return 0;
}
