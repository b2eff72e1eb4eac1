#pragma once

#include <vector>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"

/// Parsers run backwards. A model may leave what it parses out of a text open, and suggest the text
/// that would give it. That is no fact of the path, so a proof holds whatever the text is. It only
/// makes a witness, which a replay then confirms.
namespace everypath {

struct Suggestion {
  /// Where the text lies in an input or a choice.
  SequenceNode::Input text;
  /// A symbolic str; or a tuple whose first item is the JSON value that the text should hold.
  Value content;
};

/// The symbolic text that `text` is a part or an image of, or null if it has several sources.
const SequenceNode::Input* source_of_text(const Value& text);
void suggest(Step& step, const Value& text, const Value& content);
/// Those of this path, the oldest first.
std::vector<Suggestion> suggestions_made(Step& step);

}  // namespace everypath
