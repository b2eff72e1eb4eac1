#include "syntax/comments/directives.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "support/utf8.h"
#include "syntax/comments/excerpt.h"
#include "syntax/printers/printer.h"
#include "syntax/tokens/characters.h"
#include "syntax/walk.h"

namespace everypath::syntax {
namespace {

constexpr std::string_view kInvariantKeyword = "invariant:";
constexpr std::string_view kMeasureKeyword = "decreases:";

/// What follows `keyword`, if the comment opens with it.
std::optional<std::string_view> after_keyword(std::string_view comment, std::string_view keyword) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::string_view text = trim(comment.substr(1));
  while (text.starts_with(kNoBreakSpace)) text = trim(text.substr(kNoBreakSpace.size()));
  if (!text.starts_with(keyword)) return std::nullopt;
  return text.substr(keyword.size());
}

/// `tail` is a part of the comment's text.
Excerpt excerpt_of(const Comment& comment, std::string_view tail) {
  Span start = comment.span;
  start.column += static_cast<std::uint32_t>(
      decode_utf8(comment.text.substr(0, tail.data() - comment.text.data())).size());
  return {tail, start};
}

/// Whether two words, neither a keyword, stand side by side, which they never do in Python.
bool has_adjacent_words(std::string_view text) {
  bool follows_word = false;
  for (text = trim(text); !text.empty();) {
    const std::string_view chunk = text.substr(0, text.find(' '));
    const bool is_plain = !Symbol::find(chunk) && chunk.find_first_of("\"'") != 0;
    if (follows_word && is_plain && is_name_byte(chunk.front())) return true;
    follows_word = is_plain && is_name_byte(chunk.back());
    text = trim(text.substr(chunk.size()));
  }
  return false;
}

/// An `# invariant:` comment, with the lines that continue it.
struct WrittenInvariant {
  Span span;
  Excerpt text;
  bool is_measure = false;  // it is a `# decreases:` instead

  /// Nothing if it is a remark in words. By a loop, that must not look like a mistyped formula.
  [[nodiscard]] std::optional<ast::Clause> parse(bool has_loop) const {
    const std::string what = is_measure ? "the measure" : "the invariant";
    if (text.empty()) throw SyntaxError(span, what + " is empty");
    try {
      return text.parse_clause(what);
    } catch (const SyntaxError& error) {
      const bool opens_as_code = error.span() > text.slice(0, 1).span();
      const std::string words = text.utf8();
      const bool is_sentence = words.find_first_of("<>=([") == std::string::npos &&
                               std::count(words.begin(), words.end(), ' ') >= 3;
      if (has_adjacent_words(words) && (is_sentence || !opens_as_code || !has_loop))
        return std::nullopt;
      throw;
    }
  }
};

/// Reads the invariant that begins with `text` in comment `index`, which moves to its last comment.
WrittenInvariant read_invariant(const std::vector<Comment>& comments, std::size_t& index,
                                std::string_view text) {
  WrittenInvariant invariant{comments[index].span, {}};
  for (int open = 0;; text = comments[++index].text.substr(1)) {
    const Excerpt line = excerpt_of(comments[index], text).trimmed();
    invariant.text.append_line(line);
    const LineShape shape(line.text());
    open += shape.opened_brackets;
    if (index + 1 == comments.size() || (open <= 0 && !shape.ends_in_backslash)) return invariant;
    const Comment& next = comments[index + 1];
    if (!next.is_alone || next.span.line != comments[index].span.line + 1 ||
        after_keyword(next.text, kInvariantKeyword) || after_keyword(next.text, kMeasureKeyword)) {
      return invariant;
    }
  }
}

std::uint32_t first_line_of(const ast::Stmt& statement) {
  std::uint32_t line = statement.span.line;
  if (ast::is_definition(statement)) {
    for (const ast::Expr* part : expressions(statement)) line = std::min(line, part->span.line);
  }
  return line;
}

using Faults = std::vector<SyntaxError>;

template <typename Read>
void noting_fault(Faults& faults, Read read) {
  try {
    read();
  } catch (const SyntaxError& fault) {
    faults.push_back(fault);
  }
}

/// Invariants that wait for their loop, by a line of code.
class PendingInvariants {
 public:
  explicit PendingInvariants(Faults& faults) : faults_(faults) {}

  void add(const Comment& comment, WrittenInvariant invariant) {
    (comment.is_alone ? above_[comment.code_line] : beside_[comment.span.line])
        .push_back(std::move(invariant));
  }
  [[nodiscard]] bool empty() const { return above_.empty() && beside_.empty(); }

  template <typename Loop>
  void give_to(Loop& loop) {
    move(above_, loop.header.line, loop);
    move(beside_, loop.header.end_line, loop);
    const ast::Stmt& first = loop.body.front();
    if (!first.is<ast::While>() && !first.is<ast::For>()) {
      move(above_, first_line_of(first), loop);
    }
  }

  void check_none_is_left() const {
    for (const ByLine* invariants : {&above_, &beside_}) {
      for (const auto& [line, list] : *invariants) {
        for (const WrittenInvariant& invariant : list)
          noting_fault(faults_, [&] { check_is_prose(invariant); });
      }
    }
  }

 private:
  using ByLine = std::map<std::uint32_t, std::vector<WrittenInvariant>>;

  static void check_is_prose(const WrittenInvariant& invariant) {
    if (invariant.is_measure || !invariant.parse(/*has_loop=*/false)) return;
    throw SyntaxError(invariant.span,
                      "this invariant belongs to no loop; put it just above one, or at the top of "
                      "its body");
  }

  static void add_measures(ast::While& loop, ast::Clause clause) {
    auto* parts = clause.expression.as<ast::Tuple>();
    if (!parts) return loop.measures.push_back(std::move(clause));
    for (ast::Expr& part : parts->items)
      loop.measures.push_back({part.span, print(part), std::move(part)});
  }

  static void add_measures(ast::For& /*loop*/, const ast::Clause& clause) {
    throw SyntaxError(clause.span, "only a `while` loop can have a measure");
  }

  template <typename Loop>
  void move(ByLine& from, std::uint32_t line, Loop& loop) {
    const auto entry = from.extract(line);
    if (!entry) return;
    for (const WrittenInvariant& invariant : entry.mapped()) {
      noting_fault(faults_, [&] {
        std::optional<ast::Clause> clause = invariant.parse(/*has_loop=*/true);
        if (clause && invariant.is_measure) {
          add_measures(loop, *std::move(clause));
        } else if (clause) {
          loop.invariants.push_back(*std::move(clause));
        }
      });
    }
  }

  Faults& faults_;
  ByLine above_;
  ByLine beside_;
};

/// The names in what follows `ignore`.
std::vector<std::string> ignored_kinds(std::string_view text, Span span) {
  std::vector<std::string> kinds;
  text = trim(text);
  if (!text.starts_with('[')) return kinds;
  const std::size_t end = text.find(']');
  if (end == std::string_view::npos) throw SyntaxError(span, "expected ']' to close 'ignore['");
  for (std::size_t begin = 1; begin <= end;) {
    const std::size_t comma = std::min(text.find(',', begin), end);
    const std::string_view kind = trim(text.substr(begin, comma - begin));
    if (!kind.empty()) kinds.emplace_back(kind);
    begin = comma + 1;
  }
  if (kinds.empty()) throw SyntaxError(span, "'ignore[]' lists nothing");
  return kinds;
}

void attach_invariants(const std::vector<Comment>& comments, ast::Module& module, Faults& faults) {
  PendingInvariants pending(faults);
  for (std::size_t index = 0; index < comments.size(); ++index) {
    const Comment& comment = comments[index];
    if (const auto text = after_keyword(comment.text, kInvariantKeyword)) {
      pending.add(comment, read_invariant(comments, index, *text));
    } else if (const auto measure = after_keyword(comment.text, kMeasureKeyword)) {
      WrittenInvariant written = read_invariant(comments, index, *measure);
      written.is_measure = true;
      pending.add(comment, std::move(written));
    }
  }
  ast::rewrite(module.body, [&](ast::Stmt& statement) {
    if (auto* loop = statement.as<ast::While>()) pending.give_to(*loop);
    if (auto* loop = statement.as<ast::For>()) pending.give_to(*loop);
    return !pending.empty();
  });
  pending.check_none_is_left();
}

void attach_ignores(const std::vector<Comment>& comments, ast::Module& module, Faults& faults) {
  constexpr std::string_view kIgnore = "ignore";
  for (const Comment& comment : comments) {
    // It may follow the directive of another tool, as in `# noqa  # everypath: ignore`.
    for (std::size_t at = 0; at != std::string_view::npos; at = comment.text.find('#', at + 1)) {
      const std::string_view text =
          trim(after_keyword(comment.text.substr(at), "everypath:").value_or(""));
      if (!text.starts_with(kIgnore)) continue;
      const std::string_view rest = text.substr(kIgnore.size());
      if (!rest.empty() && (is_name_byte(rest.front()) || rest.front() == '-')) continue;
      noting_fault(faults,
                   [&] { module.ignores[comment.span.line] = ignored_kinds(rest, comment.span); });
      break;
    }
  }
}

/// The directive may hold CrossHair's other options too, as in `# crosshair: on timeout=3`.
void attach_switches(const std::vector<Comment>& comments, ast::Module& module) {
  for (const Comment& comment : comments) {
    const std::string words =
        " " + std::string(after_keyword(comment.text, "crosshair:").value_or("")) + " ";
    if (words.find(" on ") != std::string::npos) module.switches[comment.span] = true;
    if (words.find(" off ") != std::string::npos) module.switches[comment.span] = false;
  }
}

}  // namespace

Faults attach_directives(const std::vector<Comment>& comments, ast::Module& module) {
  Faults faults;
  attach_invariants(comments, module, faults);
  attach_ignores(comments, module, faults);
  attach_switches(comments, module);
  return faults;
}

}  // namespace everypath::syntax
