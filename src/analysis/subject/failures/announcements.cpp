#include "analysis/subject/failures/announcements.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using Names = std::set<std::string, std::less<>>;

/// The exception by which each special method says that it has no answer.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kAnswers{{
    {"__getitem__", "LookupError"},
    {"__setitem__", "IndexError"},
    {"__delitem__", "LookupError"},
    {"__missing__", "KeyError"},
    {"__next__", "StopIteration"},
    {"__anext__", "StopAsyncIteration"},
    {"__getattr__", "AttributeError"},
    {"__getattribute__", "AttributeError"},
    {"__setattr__", "AttributeError"},
    {"__delattr__", "AttributeError"},
    {"__delete__", "AttributeError"},
    {"__float__", "OverflowError"},
}};

/// Stands for a comma among the words of a sentence.
constexpr std::string_view kComma = "0comma";

struct DocstringLine {
  std::size_t indentation = 0;
  std::string_view text;  // empty if the line is blank
};

std::vector<DocstringLine> lines_of_docstring(std::string_view text) {
  std::vector<DocstringLine> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t indentation = std::min(line.find_first_not_of(" \t"), line.size());
    line.remove_prefix(indentation);
    lines.push_back({indentation, line.substr(0, line.find_last_not_of(" \t\r") + 1)});
  }
  return lines;
}

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '\'';
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), is_in_word)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), is_in_word);
    std::string_view word(at, end);
    while (word.starts_with('\'')) word.remove_prefix(1);
    while (word.ends_with('\'')) word.remove_suffix(1);
    if (!word.empty()) words.push_back(word);
    at = end;
  }
  return words;
}

bool is_any_word(std::string_view word, std::initializer_list<std::string_view> choices) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return std::ranges::equal(word, choice, {}, lower, lower);
  });
}

/// Any word may be taken for a name, since only that of a class that is raised has an effect.
void add_words(std::span<const std::string_view> words, Names& names) {
  for (const std::string_view word : words) names.emplace(word);
}

/// An entry such as `ValueError: if bad`, `A, B -- why`, `:exc:`A`` or `- A when it fails`.
void read_entry(std::string_view text, Names& names) {
  const std::vector<std::string_view> words = words_of(text.substr(0, text.find(": ")));
  const auto begins_reason = [](std::string_view word) {
    return is_any_word(word, {"if", "when", "on", "for", "unless", "in", "not", "never"});
  };
  add_words({words.begin(), std::ranges::find_if(words, begins_reason)}, names);
}

bool is_rule(std::string_view text) {
  return text.size() >= 3 && text.find_first_not_of("-=") == std::string_view::npos;
}

/// Reads the entries under the heading at `at`, and gives the line after them.
std::size_t read_section(std::span<const DocstringLine> lines, std::size_t at, Names& names) {
  const std::size_t margin = lines[at++].indentation;
  const bool is_numpy = at < lines.size() && is_rule(lines[at].text);
  if (is_numpy) ++at;
  std::size_t entries = std::string_view::npos;
  for (; at < lines.size(); ++at) {
    const auto& [indentation, text] = lines[at];
    if (text.empty()) continue;
    const bool is_item = text.starts_with("- ") || text.starts_with("* ");
    const bool has_ended = is_numpy ? at + 1 < lines.size() && is_rule(lines[at + 1].text)
                                    : indentation <= margin && !is_item;
    if (has_ended || text.starts_with(">>>")) break;
    entries = std::min(entries, indentation);
    if (indentation == entries) read_entry(text, names);
  }
  return at;
}

/// Reads the example at `at` with its output, and gives the line after it.
std::size_t read_example(std::span<const DocstringLine> lines, std::size_t at, Names& names) {
  const std::size_t margin = lines[at++].indentation;
  bool is_traceback = false;
  for (; at < lines.size() && !lines[at].text.empty() && !lines[at].text.starts_with(">>>"); ++at) {
    const auto& [indentation, text] = lines[at];
    if (text.starts_with("Traceback (")) {
      is_traceback = true;
    } else if (is_traceback && indentation <= margin && is_in_word(text.front())) {
      add_words(words_of(text.substr(0, text.find(':'))), names);
      is_traceback = false;
    }
  }
  return at;
}

bool negates_a_clause(std::string_view word) {
  return word.ends_with("n't") ||
         is_any_word(word, {"not", "never", "no", "nor", "without", "instead", "rather", "cannot",
                            "than", "would"});
}

bool denies(std::string_view word) {
  return negates_a_clause(word) ||
         is_any_word(word, {"catch", "catches", "caught", "suppress", "suppresses", "ignore",
                            "ignores", "avoid", "avoids", "avoiding", "prevent", "prevents",
                            "handle", "handles", "swallow", "swallows"});
}

/// "Unlike int(), which raises A" says what another function does.
bool speaks_of_another(std::span<const std::string_view> before_verb) {
  const auto contrasts = [](std::string_view word) { return is_any_word(word, {"unlike"}); };
  return !before_verb.empty() && is_any_word(before_verb.back(), {"which"}) &&
         std::ranges::any_of(before_verb, contrasts);
}

bool begins_condition(std::string_view word) {
  return is_any_word(word, {"if", "when", "whenever", "unless", "where", "because", "until"});
}

/// "Raises A or B if ...", "A is raised when ...", but not "never raises A" or "if it raises A".
void read_clause(std::string_view text, Names& names) {
  const std::vector<std::string_view> words = words_of(text);
  for (auto verb = words.begin(); verb != words.end(); ++verb) {
    const bool is_passive = is_any_word(*verb, {"raised", "thrown"});
    if (!is_passive && !is_any_word(*verb, {"raise", "raises", "raising", "throw", "throws"}))
      continue;
    constexpr std::ptrdiff_t kReach = 4;  // as in "if the given function raises"
    const auto near = verb - std::min(kReach, verb - words.begin());
    const auto opening = std::find(std::make_reverse_iterator(verb), words.rend(), kComma).base();
    const auto subject = std::max(near, opening);
    // In "if n is not even raise A", the words before the verb are a condition of their own.
    const bool is_imperative = is_any_word(*verb, {"raise"}) && verb - opening > 2 &&
                               begins_condition(*opening) && !denies(verb[-1]);
    const bool is_supposed = std::any_of(subject, verb, begins_condition);
    // In "handle a line and raise A", the first verb has an object of its own.
    const bool is_second_verb = verb != subject && is_any_word(verb[-1], {"and"}) &&
                                is_any_word(*verb, {"raise", "raises"});
    const bool is_denied = std::any_of(subject, verb, is_second_verb ? negates_a_clause : denies);
    if (!is_imperative && (is_supposed || is_denied)) continue;
    if (speaks_of_another({words.begin(), verb})) continue;
    const auto ends_list = [](std::string_view word) {
      return denies(word) || begins_condition(word) || is_any_word(word, {"return", "returns"});
    };
    if (is_passive) {
      add_words({opening, verb}, names);
    } else {
      add_words({verb, std::find_if(verb, words.end(), ends_list)}, names);
    }
  }
}

void read_prose(std::string_view prose, Names& names) {
  std::string clause;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    constexpr std::string_view kCurlyApostrophe = "\xE2\x80\x99";
    if (prose.substr(at).starts_with(kCurlyApostrophe)) {
      clause += '\'';
      at += kCurlyApostrophe.size() - 1;
      continue;
    }
    const bool is_last = at + 1 == prose.size() || prose[at + 1] == ' ';
    if (prose[at] == '\n' || (is_last && (prose[at] == '.' || prose[at] == ';'))) {
      read_clause(std::exchange(clause, ""), names);
    } else {
      clause += prose[at] == ',' ? fmt::format(" {} ", kComma) : std::string(1, prose[at]);
    }
  }
  read_clause(clause, names);
}

}  // namespace

Names announced_in(std::string_view docstring) {
  const std::vector<DocstringLine> lines = lines_of_docstring(docstring);
  Names names;
  std::string prose;
  for (std::size_t at = 0; at < lines.size();) {
    const std::string_view text = lines[at].text;
    const std::vector<std::string_view> words = words_of(text);
    const bool opens =
        !words.empty() && is_any_word(words[0], {"raises", "raise", "throws", "exceptions"});
    const bool is_field = text.starts_with(':') || text.starts_with('@');
    if (text.starts_with(">>>")) {
      at = read_example(lines, at, names);
    } else if (opens && words.size() == 1) {
      at = read_section(lines, at, names);
    } else if (opens && is_field) {
      // `:raises A: why` names the class at once, and `:raises: A` after the colon.
      const std::string_view rest = text.substr(1 + words[0].size());
      read_entry(rest.substr(rest.starts_with(':') ? 1 : 0), names);
      ++at;
    } else {
      if (is_field || text.empty()) prose += '\n';
      prose.append(text).append(" ");
      ++at;
      continue;
    }
    prose += '\n';
  }
  read_prose(prose, names);
  return names;
}

bool answers_by_raising(std::string_view name) {
  return std::ranges::any_of(kAnswers, [&](const auto& entry) { return entry.first == name; });
}

Announcements::Announcements(Machine& machine, const ir::Code& code, const Value& owner) {
  if (code.docstring) names_ = announced_in(encode_utf8(*code.docstring));
  for (const auto& [method, answer] : kAnswers) {
    if (code.name == method) names_.emplace(answer);
  }
  const bool constructs =
      code.name == "__init__" || code.name == "__new__" || code.name == "__post_init__";
  if (!constructs || !owner.is(Kind::kClass)) return;
  const Value& body = machine.read<Class>(owner).body;
  if (!body.is_bound()) return;
  if (const auto& docstring = machine.read<Function>(body).routine->code->docstring)
    names_.merge(announced_in(encode_utf8(*docstring)));
}

bool Announcements::cover(Machine& machine, const Value& exception) const {
  bool is_own_class = true;
  for (const Value& type : resolution_order(machine, class_of(machine, exception))) {
    const std::string name = class_name(machine, type);
    // "Raises an Exception" is no licence for every one.
    if (!std::exchange(is_own_class, false) && (name == "Exception" || name == "BaseException"))
      return false;
    // These are how a program and a test stop on purpose, whoever raises them.
    if (name == "SystemExit" || name == "SkipTest") return true;
    if (names_.contains(name) || (name == "OSError" && names_.contains("IOError"))) return true;
  }
  return false;
}

}  // namespace everypath
