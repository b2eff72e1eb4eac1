#pragma once

#include <string>
#include <vector>

#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "transform/transform.h"

namespace everypath::transform {

struct Printed {
  std::string text;
  std::string notes;  // a line each, as `line: message`
};

/// Takes every contract for proved but that of a function called `unproved`.
inline Printed transformed(const std::string& text, const std::vector<Step>& steps) {
  const Options options{[](const std::string& name) { return name != "unproved"; }};
  const Result result =
      apply(syntax::parse_module(syntax::Source("a.minipy", text)), steps, options);
  Printed printed{syntax::print(result.module), ""};
  for (const Note& note : result.notes) {
    printed.notes += std::to_string(note.span.line) + ": " + note.message + "\n";
  }
  return printed;
}

}  // namespace everypath::transform
