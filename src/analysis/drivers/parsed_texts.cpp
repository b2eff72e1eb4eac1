#include "analysis/drivers/parsed_texts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <variant>

#include "explore/search.h"
#include "model/text/constant_repr.h"
#include "model/text/suggestions.h"
#include "support/ranges.h"
#include "support/utf8.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

void add_roots_of(const Value& sequence, std::vector<const SymbolicInput*>& roots) {
  if (!sequence.is(Kind::kStr) && !sequence.is(Kind::kTuple)) return;
  const auto& node = sequence.as<SequenceNode>();
  node.for_each_value([&](const Value& part) { add_roots_of(part, roots); });
  const auto* input = std::get_if<SequenceNode::Input>(&node.form);
  if (input == nullptr) return;
  const SymbolicInput* root = input->place;
  while (root->parent() != nullptr) root = root->parent();
  if (root->arity() == 0 && !contains(roots, root)) roots.push_back(root);
}

/// In ASCII. A JSON library would refuse the lone surrogates that a str may hold.
std::string json_string(const std::u32string& text) {
  constexpr std::uint32_t kPlane = 0x10000;
  constexpr std::uint32_t kHalf = 0x400;
  std::string written;
  for (const std::uint32_t code : text) {
    if (code >= kPlane) {
      written += fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + (code - kPlane) / kHalf,
                             0xDC00 + code % kHalf);
    } else if (code < ' ' || code > '~' || code == '"' || code == '\\') {
      written += fmt::format("\\u{:04x}", code);
    } else {
      written += static_cast<char>(code);
    }
  }
  return '"' + written + '"';
}

std::string json_of(const Witness& witness) {
  const Value& scalar = witness.constant;
  if (scalar.is_none()) return "null";
  if (scalar.is(Kind::kBool)) return scalar.as_bool().is_true() ? "true" : "false";
  if (scalar.is(Kind::kInt)) return literal_of(witness);
  if (scalar.is(Kind::kStr)) return json_string(constant_text(scalar).value());
  if (scalar.is(Kind::kFloat)) {
    const double number = scalar.as_double().value();
    if (std::isfinite(number)) return repr_of_double(number);
    return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
  }
  const bool is_object = witness.type->kind == Kind::kDict;
  std::string members;
  for (std::size_t at = 0; at < witness.parts.size(); ++at) {
    if (at > 0) members += is_object && at % 2 == 1 ? ": " : ", ";
    members += json_of(witness.parts[at]);
  }
  return is_object ? '{' + members + '}' : '[' + members + ']';
}

std::vector<Int> evaluated(const std::vector<Int>& indices, const Model& model) {
  std::vector<Int> constants;
  for (const Int& index : indices) constants.push_back(model.evaluate(index));
  return constants;
}

std::u32string suggested_text(Step& step, const Value& content, const Model& model) {
  const Sequence items = items_of(step, content);
  if (content.is(Kind::kTuple)) {
    const auto& holder = std::get<SequenceNode::Input>(items.node().form);
    std::vector<Int> indices = evaluated(holder.indices, model);
    indices.emplace_back(0);
    return decode_utf8(json_of(witness_at(holder.place->part(0), model, indices)));
  }
  std::u32string text;
  for (std::int64_t at = 0; at < model.evaluate(items.size()).small().value_or(0); ++at) {
    step.budget().tick();
    const Int letter = model.evaluate(items.at(step, at).as_int());
    text += static_cast<char32_t>(letter.small().value_or(0));
  }
  return text;
}

void assign_text(const SequenceNode::Input& place, const std::u32string& text, Model& model) {
  const SymbolicInput& letters = place.place->part(0);
  const auto fits = [&](char32_t code) { return letters.type().range.contains(code); };
  std::vector<Int> indices = evaluated(place.indices, model);
  if (!std::ranges::all_of(text, fits)) return;
  model.assign(place.place->length(indices), Int(text.size()));
  indices.emplace_back(0);
  for (const char32_t code : text) {
    model.assign(letters.value(indices), Int(code));
    indices.back() = indices.back() + 1;
  }
}

}  // namespace

std::optional<Model> model_to_replay(Machine& machine, const State& state,
                                     std::vector<const SymbolicInput*> roots) {
  std::vector<Suggestion> suggestions;
  look_at(machine, state, [&] { suggestions = suggestions_made(machine); });
  for (const Suggestion& suggestion : suggestions) add_roots_of(suggestion.content, roots);
  std::optional<Model> model = small_model(machine.solver(), state.path, roots);
  if (!model || suggestions.empty()) return model;
  look_at(machine, state, [&] {
    // A later text may lie inside the value of an earlier one, as a URL does in JSON.
    for (const auto& [text, content] : suggestions | std::views::reverse) {
      assign_text(text, suggested_text(machine, content, *model), *model);
    }
  });
  return model;
}

}  // namespace everypath
