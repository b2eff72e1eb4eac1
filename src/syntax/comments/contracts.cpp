#include "syntax/comments/contracts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "support/ranges.h"
#include "syntax/comments/excerpt.h"
#include "syntax/printers/printer.h"
#include "syntax/source.h"
#include "syntax/tokens/characters.h"

namespace everypath::syntax {
namespace {

constexpr std::size_t kNowhere = std::u32string_view::npos;
constexpr std::size_t kTabStop = 8;  // as in `inspect.cleandoc`

/// A line of a docstring that is not blank.
struct DocLine {
  std::size_t indentation = 0;
  Excerpt content;
};

std::vector<DocLine> docstring_lines(const ast::Block& body) {
  const ast::Expr* literal = ast::docstring(body);
  if (!literal) return {};
  std::vector<DocLine> lines;
  std::size_t indentation = literal->span.column - 1;  // the first line begins at the quotes
  for (const Excerpt& line : Excerpt::of_docstring(*literal).lines()) {
    for (std::size_t i = 0; i < line.text().size() && looks_blank(line.text()[i]); ++i)
      indentation += line.text()[i] == '\t' ? kTabStop - indentation % kTabStop : 1;
    if (Excerpt content = line.trimmed(); !content.empty()) {
      lines.push_back({indentation, std::move(content)});
    }
    indentation = 0;
  }
  return lines;
}

bool is_word_character(char32_t c) { return c >= 0x80 || is_name_byte(static_cast<char>(c)); }

std::size_t word_end(std::u32string_view text, std::size_t begin) {
  while (begin < text.size() && is_word_character(text[begin])) ++begin;
  return begin;
}

bool is_one_of(std::u32string_view word, std::initializer_list<std::u32string_view> words) {
  return contains(words, word);
}

/// `pre: E`, `post[x]:: E`, `:inv: E` or `:raises X: prose`, taken apart.
struct ClauseHeader {
  std::string keyword;
  bool is_sphinx = false;
  std::optional<Excerpt> bracketed;
  std::optional<Excerpt> field_argument;  // the `X` of `:raises X:`
  Excerpt rest;
};

std::optional<ClauseHeader> read_header(const Excerpt& line) {
  const std::u32string_view text = line.text();
  ClauseHeader header;
  header.is_sphinx = text.starts_with(':');
  const std::size_t begin = header.is_sphinx ? 1 : 0;
  std::size_t at = word_end(text, begin);
  const std::u32string_view word = text.substr(begin, at - begin);

  if (header.is_sphinx && is_one_of(word, {U"raises", U"raise"}) && text.substr(at, 1) == U" ") {
    header.keyword = "raises";
    header.field_argument = line.slice(at, text.find(':', at)).trimmed();
    return header;
  }
  if (!is_one_of(word, {U"pre", U"post", U"raises", U"inv"})) return std::nullopt;
  header.keyword = line.slice(begin, at).utf8();
  if (const std::size_t close = text.find(']', at);
      text.substr(at, 1) == U"[" && close != kNowhere) {
    header.bracketed = line.slice(at + 1, close).trimmed();
    at = close + 1;
  }
  if (text.substr(at, 1) != U":") return std::nullopt;
  header.rest = line.slice(at + (text.substr(at, 2) == U"::" ? 2 : 1)).trimmed();
  const std::u32string_view rest = header.rest.text();
  if (rest.size() > 4 && rest.starts_with(U"``") && rest.find(U"``", 2) == rest.size() - 2) {
    header.rest = header.rest.slice(2, rest.size() - 2);
  }
  return header;
}

bool is_expression(const Excerpt& text) {
  try {
    std::ignore = text.parse_clause("a clause");
    return true;
  } catch (const SyntaxError&) {
    return false;
  }
}

/// `Post: _ > 0`, `post : _ > 0` or `- post: _ > 0`. Unless it names the result, it may be prose.
bool is_misspelt_postcondition(const Excerpt& line) {
  const std::u32string_view text = line.text();
  const std::size_t begin = std::min(text.find_first_not_of(U"-*: "), text.size());
  const std::size_t end = word_end(text, begin);
  const std::size_t colon = text.find_first_not_of(' ', end);
  if (!is_one_of(text.substr(begin, end - begin), {U"post", U"Post", U"POST"}) ||
      colon == kNowhere || text[colon] != ':') {
    return false;
  }
  for (std::size_t at = colon; at < text.size(); at = word_end(text, at) + 1) {
    if (is_one_of(text.substr(at, word_end(text, at) - at), {U"_", U"__return__"})) {
      return is_expression(line.slice(colon + 1).trimmed());
    }
  }
  return false;
}

bool ends_in_operator(std::u32string_view code) {
  std::size_t last_word = code.size();
  while (last_word > 0 && is_word_character(code[last_word - 1])) --last_word;
  return std::u32string_view(U"+-*/%<>=&|^,").find(code.back()) != kNowhere ||
         is_one_of(code.substr(last_word), {U"and", U"or", U"not", U"in", U"is", U"if", U"else"});
}

bool starts_with_operator(std::u32string_view code) {
  return std::u32string_view(U"+-*/%<>=&|^!.").find(code.front()) != kNowhere ||
         is_one_of(code.substr(0, word_end(code, 0)),
                   {U"and", U"or", U"in", U"is", U"if", U"else"});
}

/// `and E` or `or E`, which is no prose even where it is not indented.
bool continues_a_condition(const Excerpt& line) {
  const std::u32string_view text = line.text();
  const std::size_t end = word_end(text, 0);
  return is_one_of(text.substr(0, end), {U"and", U"or"}) &&
         (LineShape(text).opened_brackets > 0 || is_expression(line.slice(end).trimmed()));
}

bool is_dotted_name(const ast::Expr& expression) {
  const auto* attribute = expression.as<ast::Attribute>();
  return attribute ? is_dotted_name(*attribute->object) : expression.is<ast::Name>();
}

/// The items of `A, B.C`. Throws unless each is a dotted name.
std::vector<ast::Clause> dotted_names(const Excerpt& list, std::string_view subject) {
  ast::Expr whole = list.parse_clause(subject).expression;
  std::vector<ast::Expr> items;
  if (auto* tuple = whole.as<ast::Tuple>()) {
    items = std::move(tuple->items);
  } else {
    items.push_back(std::move(whole));
  }
  std::vector<ast::Clause> names;
  for (ast::Expr& item : items) {
    if (!is_dotted_name(item)) {
      throw SyntaxError(item.span, fmt::format("in {}: expected a name", subject));
    }
    names.push_back({item.span, print(item), std::move(item)});
  }
  return names;
}

/// Whether what follows `raises:` is words about exceptions, and no list of them.
bool is_prose(const Excerpt& text) {
  try {
    std::ignore = dotted_names(text, "a clause");
    return false;
  } catch (const SyntaxError&) {
    return text.text().find_first_of(U" \n`") != kNowhere;
  }
}

class ContractReader {
 public:
  ContractReader(const ast::Block& body, bool is_class)
      : lines_(docstring_lines(body)), is_class_(is_class) {}

  Contract read() && {
    try {
      read_lines();
    } catch (const SyntaxError& fault) {
      return {.fault = fault};
    }
    // Among other clauses, `:raises: A` is one too. Alone it is documentation.
    if (lists_bare_names_ && !contract_.pre.empty()) contract_.declares_raises = true;
    return std::move(contract_);
  }

 private:
  void read_lines() {
    // Under Google's `Args:`, a line such as `post: the blog post` describes a parameter.
    std::size_t arguments_indentation = SIZE_MAX;
    while (next_ < lines_.size()) {
      const DocLine& line = lines_[next_++];
      if (line.indentation <= arguments_indentation) {
        const bool opens = is_one_of(line.content.text(),
                                     {U"Args:", U"Arguments:", U"Attributes:", U"Parameters:"});
        arguments_indentation = opens ? line.indentation : SIZE_MAX;
      }
      const std::optional<ClauseHeader> header = read_header(line.content);
      if (!header && is_misspelt_postcondition(line.content)) {
        throw SyntaxError(line.content.span(), "a postcondition must begin with 'post:'");
      }
      if (!header) continue;
      try {
        read_section(*header, line);
      } catch (const SyntaxError&) {
        const bool may_be_prose =
            line.indentation > arguments_indentation || (is_class_ && header->keyword != "inv");
        if (!may_be_prose) throw;
      }
    }
  }

  void read_section(const ClauseHeader& header, const DocLine& line) {
    const std::string subject = fmt::format("the '{}:' clause", header.keyword);
    if (header.bracketed) read_mutated(header, line, subject);
    if (header.keyword == "raises" && header.is_sphinx) {
      const bool is_list = read_documented_raises(header.field_argument.value_or(header.rest));
      lists_bare_names_ = lists_bare_names_ || (is_list && !header.field_argument);
      return;
    }
    const std::vector<Excerpt> texts = section_texts(header.rest, line.indentation);
    if (header.keyword == "raises") {
      if (!texts.empty() && is_prose(texts.front())) {
        read_documented_raises(texts.front());
        return;
      }
      for (const Excerpt& text : texts) add_raises(text);
      contract_.declares_raises = true;
      return;
    }
    if (texts.empty() && !header.bracketed) {
      throw SyntaxError(line.content.span(), subject + " is empty");
    }
    auto& clauses = header.keyword == "pre"
                        ? contract_.pre
                        : (header.keyword == "post" ? contract_.post : contract_.inv);
    for (const Excerpt& text : texts) clauses.push_back(text.parse_clause(subject));
  }

  void read_mutated(const ClauseHeader& header, const DocLine& line, const std::string& subject) {
    if (header.keyword != "post") {
      throw SyntaxError(line.content.span(), "only 'post' takes names in brackets");
    }
    if (!header.bracketed->empty()) {
      for (const ast::Clause& name : dotted_names(*header.bracketed, subject)) {
        contract_.mutated.push_back(name.text.substr(0, name.text.find('.')));
      }
    }
    contract_.mutated_at = line.content.span();
  }

  void add_raises(const Excerpt& list) {
    for (ast::Clause& name : dotted_names(list, "the 'raises:' clause")) {
      contract_.raises.push_back(std::move(name));
    }
  }

  /// What does not name a class is prose here. Returns whether the text is names alone.
  bool read_documented_raises(const Excerpt& text) {
    const Excerpt first_word = text.slice(0, text.text().find_first_of(U" :"));
    const bool names_class =
        first_word.text().ends_with(U"Error") || first_word.text().ends_with(U"Exception");
    const Excerpt nothing;
    for (const Excerpt* list : {&text, names_class ? &first_word : &nothing}) {
      try {
        add_raises(*list);
        contract_.documents_raises = true;
        return list == &text;
      } catch (const SyntaxError&) {
        continue;
      }
    }
    return false;
  }

  /// The clauses that start on the header's line and on the lines indented under it.
  std::vector<Excerpt> section_texts(const Excerpt& rest, std::size_t indentation) {
    std::vector<Excerpt> texts;
    for (const Excerpt* first = &rest;; first = &lines_[next_++].content) {
      if (LineShape(first->text()).code_length > 0) texts.push_back(continued(*first, indentation));
      if (next_ == lines_.size() || lines_[next_].indentation <= indentation ||
          read_header(lines_[next_].content)) {
        return texts;
      }
    }
  }

  /// `first` with the lines that continue it.
  Excerpt continued(const Excerpt& first, std::size_t indentation) {
    Excerpt whole;
    int open = 0;
    for (const Excerpt* line = &first;; line = &lines_[next_++].content) {
      whole.append_line(*line);
      const LineShape shape(line->text());
      open += shape.opened_brackets;
      if (next_ == lines_.size() || read_header(lines_[next_].content)) return whole;
      if (open > 0 || shape.ends_in_backslash) continue;
      if (shape.code_length == 0 || !joins_next(*line, shape, indentation)) return whole;
    }
  }

  [[nodiscard]] bool joins_next(const Excerpt& line, const LineShape& shape,
                                std::size_t indentation) const {
    const DocLine& next = lines_[next_];
    const std::u32string_view text = next.content.text();
    // In a block of clauses, `-1 <= x` starts a new one; `- 1` goes on with the last.
    const bool starts_with_sign = text.size() > 1 && text[0] == '-' && !is_blank(text[1]);
    const std::u32string_view code = std::u32string_view(line.text()).substr(0, shape.code_length);
    if (next.indentation <= indentation) {
      return (code.back() != ',' && ends_in_operator(code)) || continues_a_condition(next.content);
    }
    return !text.starts_with(U">>>") &&
           (ends_in_operator(code) ||
            starts_with_operator(starts_with_sign ? text.substr(1) : text));
  }

  std::vector<DocLine> lines_;
  bool is_class_;
  bool lists_bare_names_ = false;
  std::size_t next_ = 0;
  Contract contract_;
};

}  // namespace

Contract read_contract(const ast::Block& body) {
  return ContractReader(body, /*is_class=*/false).read();
}

Contract read_class_contract(const ast::Block& body) {
  Contract contract = ContractReader(body, /*is_class=*/true).read();
  for (const auto* misplaced : {&contract.pre, &contract.post}) {
    if (misplaced->empty()) continue;
    return {.fault = SyntaxError(misplaced->front().span,
                                 "a class takes only inv: clauses; move this one to a method")};
  }
  // Documentation often lists under a class what its constructor raises.
  return {.inv = std::move(contract.inv), .fault = std::move(contract.fault)};
}

ast::Block doctest_calls(const ast::Block& body) {
  const std::vector<DocLine> lines = docstring_lines(body);
  ast::Block statements;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].content.text().starts_with(U">>>")) continue;
    Excerpt example = lines[i].content.slice(3).trimmed();
    while (i + 1 < lines.size() && lines[i + 1].content.text().starts_with(U"... ")) {
      example.append_line(lines[++i].content.slice(4));
    }
    try {
      for (ast::Stmt& statement : example.parse_statements()) {
        statements.push_back(std::move(statement));
      }
    } catch (const SyntaxError&) {
      continue;  // examples are hints, and are often not quite Python
    }
  }
  return statements;
}

}  // namespace everypath::syntax
