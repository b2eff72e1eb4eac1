#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <ranges>

#include "analysis/inputs/guess/evidence.h"
#include "support/utf8.h"
#include "support/word_list.h"

namespace everypath::guessing {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

struct Word {
  std::string_view spellings;  // between spaces, in lower case and singular
  std::string_view type;
};

constexpr auto kWords = std::to_array<Word>({
    {" basestring character str string text unicode ", "str"},
    {" byte bytestring ", "bytes"},
    {" int integer long ", "int"},
    {" float number numeric real ", "float"},
    {" bool boolean ", "bool"},
    {" none ", "None"},
    {" array collection iterable list sequence ", "list"},
    {" tuple ", "tuple"},
    {" set ", "set"},
    {" dict dictionary map mapping ", "dict"},
    {" callable function ", "Callable[..., Any]"},
    {" date ", "datetime.date"},
    {" datetime ", "datetime.datetime"},
    {" timedelta ", "datetime.timedelta"},
    {" decimal ", "decimal.Decimal"},
});

std::string_view type_for(std::string word) {
  std::ranges::transform(word, word.begin(), [](unsigned char it) { return std::tolower(it); });
  const std::string singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  for (const Word& known : kWords) {
    for (const std::string& form : {word, singular}) {
      if (is_listed(known.spellings, form)) return known.type;
    }
  }
  return "";
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) || letter == '_') {
      words.back() += letter;
    } else if (letter == '.') {
      words.back().clear();  // only the last part of a dotted name counts
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

/// Reads both `list[str] or None` and "a list of strings".
Types types_in(const ProjectIndex& index, const IndexedFile& file, std::string_view phrase) {
  if (phrase.ends_with('.')) phrase.remove_suffix(1);
  Types types;
  std::string_view container;
  bool awaits_key = false;
  const auto close = [&](const Types& items) {
    if (!container.empty()) unite(types, {container_of(std::exchange(container, ""), items)});
  };
  for (const std::string& word : words_in(phrase)) {
    const IndexedClass* own = index.class_named(ast::Expr(Span{}, ast::Name{word}), file);
    const std::string_view type = own ? "" : type_for(word);
    if (word == "or") close({});
    if (!own && type.empty()) continue;
    if (type == "list" || type == "tuple" || type == "set" || type == "dict") {
      close({});
      container = type;
      awaits_key = type == "dict";
      continue;
    }
    const TypeText found = own ? TypeText{word, own->file}
                           : type.find('.') != kNowhere && !type.starts_with("Callable")
                               ? standard_class(type)
                               : TypeText{std::string(type)};
    if (container.empty()) unite(types, {found});
    if (!std::exchange(awaits_key, false)) close({found});
  }
  close({});
  return types;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t*")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// In a description, what stands in brackets after an article, or the noun that opens it.
std::string_view phrase_in_prose(std::string_view prose) {
  for (const std::string_view opener : {"(a ", "(an "}) {
    if (const std::size_t at = prose.find(opener); at != kNowhere)
      return prose.substr(at, prose.find_first_of(",)", at) - at);
  }
  std::size_t end = 0;
  for (int words = 0; words < 4 && end != kNowhere; ++words) end = prose.find(' ', end + 1);
  const bool opens_with_noun = prose.starts_with("A ") || prose.starts_with("An ") ||
                               prose.starts_with("a ") || prose.starts_with("an ");
  // "A number of rounds" is no number with a fraction.
  return opens_with_noun && prose.find("number of") > end ? prose.substr(0, end) : "";
}

/// What one line says of the type of the parameter.
std::string_view phrase_in_line(std::string_view line, std::string_view name) {
  if (line.starts_with(':') || line.starts_with('@')) {
    const std::size_t colon = line.find(fmt::format(" {}:", name));
    const std::size_t field_end = line.find(' ');
    if (colon == kNowhere || line.find(':', 1) < field_end) return "";
    const std::string_view rest = trimmed(line.substr(colon + name.size() + 2));
    if (line.substr(1).starts_with("type")) return rest;
    return colon > field_end ? line.substr(field_end, colon - field_end) : phrase_in_prose(rest);
  }
  if (!line.starts_with(name)) return "";
  const std::string_view rest = line.substr(name.size());
  if (rest.starts_with(" (") && rest.find("):") != kNowhere) return rest.substr(0, rest.find("):"));
  if (rest.starts_with(" : ")) return rest.substr(0, rest.find(", default"));
  return rest.starts_with(": ") ? phrase_in_prose(rest.substr(2)) : "";
}

Types types_in_docstring(const ProjectIndex& index, const IndexedFile& file, const ast::Block& body,
                         std::string_view parameter) {
  const ast::Expr* docstring = ast::docstring(body);
  if (!docstring || !docstring->is<ast::Str>()) return {};
  const std::string text = encode_utf8(docstring->as<ast::Str>()->value);
  Types found;
  for (const auto line : std::views::split(text, '\n')) {
    const std::string_view phrase =
        phrase_in_line(trimmed(std::string_view(line.begin(), line.end())), parameter);
    // A `:type:` follows the description, and is the better witness.
    if (Types types = types_in(index, file, phrase); !types.empty()) found = std::move(types);
  }
  return found;
}

}  // namespace

Types documented_types(const ProjectIndex& index, const IndexedFunction& function,
                       std::string_view parameter) {
  Types types = types_in_docstring(index, *function.file, function.definition->body, parameter);
  if (!types.empty() || !function.owner || function.definition->name != "__init__") return types;
  return types_in_docstring(index, *function.file, function.owner->definition->body, parameter);
}

}  // namespace everypath::guessing
