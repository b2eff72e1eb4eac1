#include "model/text/suggestions.h"

#include <string_view>
#include <variant>

#include "model/memory/library_state.h"

namespace everypath {
namespace {

constexpr std::string_view kSuggestionsKey = "suggestions";

const SequenceNode::Input* source_of_letters(const SequenceNode& node) {
  if (const auto* mapped = std::get_if<SequenceNode::Mapped>(&node.form)) {
    return source_of_letters(mapped->base.node());
  }
  if (const auto* sliced = std::get_if<SequenceNode::Sliced>(&node.form)) {
    return source_of_letters(sliced->base.node());
  }
  return std::get_if<SequenceNode::Input>(&node.form);
}

}  // namespace

const SequenceNode::Input* source_of_text(const Value& text) {
  return source_of_letters(text.as<SequenceNode>());
}

void suggest(Step& step, const Value& text, const Value& content) {
  if (source_of_text(text) == nullptr) return;
  std::vector<Value> pairs = recall_all(step, kSuggestionsKey);
  pairs.push_back(make_tuple({text, content}));
  remember(step, kSuggestionsKey, make_tuple(std::move(pairs)));
}

std::vector<Suggestion> suggestions_made(Step& step) {
  std::vector<Suggestion> suggestions;
  for (const Value& pair : recall_all(step, kSuggestionsKey)) {
    const std::vector<Value> parts = items_of(step, pair).enumerate(step);
    suggestions.push_back({*source_of_text(parts[0]), parts[1]});
  }
  return suggestions;
}

}  // namespace everypath
