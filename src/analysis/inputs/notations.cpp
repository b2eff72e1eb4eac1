#include "analysis/inputs/notations.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/side_effects.h"
#include "machine/importing/modules.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/objects.h"

namespace everypath {
namespace {

using PieceKind = Notation::Piece::Kind;

Notation plain_notation(std::string text) { return {{{.text = std::move(text)}}}; }

std::string_view head_of(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }

}  // namespace

Notation followed_by(Notation notation, const Notation& rest) {
  notation.pieces.insert(notation.pieces.end(), rest.pieces.begin(), rest.pieces.end());
  return notation;
}

std::string local_text(const Notation& notation) {
  std::string text;
  for (const Notation::Piece& piece : notation.pieces) text += piece.text;
  return text;
}

Value Notations::follow(const ImportedName& name) const {
  Value found = find_imported(machine_, name.module);
  for (std::string_view rest = name.name; !rest.empty();) {
    const std::string_view part = head_of(rest);
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    const bool has_members = found.is(Kind::kModule) || found.is(Kind::kClass);
    if (!has_members || !is_intact(machine_, found)) return {};
    const Value* member = own_attributes(machine_, found)->find(machine_.intern(part));
    found = member ? *member : Value();
  }
  return found;
}

std::optional<ImportedName> Notations::as_global(const Value& module, const Value& value) const {
  if (!value.is_bound() || !is_intact(machine_, module)) return std::nullopt;
  const auto& holder = machine_.read<Module>(module);
  for (const auto& [name, held] : holder.globals.entries()) {
    if (same(held, value)) return ImportedName{std::string(holder.name), std::string(name.text())};
  }
  return std::nullopt;
}

Notation::Piece Notations::piece_for(ImportedName name) {
  const std::string_view head = head_of(name.name);
  const std::string tail = name.name.substr(head.size());
  std::string text;
  const Value* namesake = machine_.read<Module>(module_).globals.find(machine_.intern(head));
  const Value meant = follow({name.module, std::string(head)});
  if (name.module == "builtins" ? !namesake : namesake && same(*namesake, meant)) {
    text = name.name;
  } else if (const auto global = as_global(module_, meant)) {
    text = global->name + tail;
  } else if (const auto imported = as_global(module_, find_imported(machine_, name.module))) {
    text = imported->name + '.' + name.name;
  } else {
    const std::string_view inner =
        std::string_view(name.module).substr(head_of(name.module).size());
    text = fmt::format("__import__('{}'){}.{}", name.module, inner, name.name);
  }
  return {.kind = PieceKind::kName, .text = std::move(text), .name = std::move(name)};
}

Notation Notations::parse(std::string_view pattern) {
  Notation notation;
  const auto add_text = [&](char letter) {
    if (notation.pieces.empty() || notation.pieces.back().kind != PieceKind::kText)
      notation.pieces.emplace_back();
    notation.pieces.back().text += letter;
  };
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool is_doubled =
        pattern.substr(at).starts_with("{{") || pattern.substr(at).starts_with("}}");
    const std::size_t end =
        pattern[at] == '{' && !is_doubled ? pattern.find('}', at) : std::string_view::npos;
    if (end == std::string_view::npos) {
      add_text(pattern[at]);
      at += is_doubled ? 1 : 0;
      continue;
    }
    const std::string hole(pattern.substr(at + 1, end - at - 1));
    at = end;
    if (const std::size_t colon = hole.find(':'); colon != std::string::npos) {
      notation.pieces.push_back(piece_for({hole.substr(0, colon), hole.substr(colon + 1)}));
    } else if (hole == "*") {
      notation.pieces.push_back({.kind = PieceKind::kArguments});
    } else {
      notation.pieces.push_back({.kind = PieceKind::kPart, .part = std::stoul(hole)});
    }
  }
  return notation;
}

std::optional<Notation> Notations::of(const Value& value) {
  const auto named = [&](ImportedName name) { return Notation{{piece_for(std::move(name))}}; };
  if (is_exactly(value, none_type())) return plain_notation("type(None)");
  if (value.is(Kind::kType)) return named({"builtins", std::string(value.as_type().name())});
  if (value.is(Kind::kNative))
    return named({"builtins", std::string(value.as_native().name.text())});
  if (!value.is_on_heap() || !is_intact(machine_, value)) return std::nullopt;

  ImportedName own;
  if (value.is(Kind::kClass)) {
    own = {text_in(find_own(machine_, value, "__module__")),
           machine_.read<Class>(value).qualified_name};
  } else if (value.is(Kind::kFunction) &&
             is_intact(machine_, machine_.read<Function>(value).module)) {
    const auto& function = machine_.read<Function>(value);
    own = {std::string(machine_.read<Module>(function.module).name),
           std::string(function.qualified_name)};
  }
  if (own.module == "builtins" || own.module.starts_with("functions."))
    return named({"builtins", own.name});
  if (!own.module.empty() && same(follow(own), value)) return named(std::move(own));
  std::vector<Value> holders = project_modules(machine_);
  holders.insert(holders.begin(), module_);
  if (Value home = find_imported(machine_, own.module); home.is(Kind::kModule))
    holders.push_back(home);
  for (const Value& holder : holders) {
    if (auto global = as_global(holder, value)) return named(*std::move(global));
  }
  return std::nullopt;
}

}  // namespace everypath
