#include "native/sre/constant_text.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "model/sequences/sequence.h"
#include "native/sre/backtracker.h"

namespace everypath::sre {
namespace {

/// Finds the matches in a text one after another, as `finditer` does.
class Occurrences {
 public:
  Occurrences(Step& step, const Program& program, Kind kind, std::u32string_view text,
              std::int64_t start)
      : step_(step), program_(program), kind_(kind), text_(text), request_{Mode::kSearch, start} {}

  bool advance() {
    std::optional<Slots> found =
        backtrack(program_, ConstantSubject(text_), request_, step_.budget());
    if (!found) return false;
    slots_ = *std::move(found);
    request_.from = end(0);
    request_.must_advance = start(0) == end(0);
    return true;
  }

  [[nodiscard]] std::int64_t start(std::size_t group) const {
    return slots_[start_slot(group)].immediate();
  }
  [[nodiscard]] std::int64_t end(std::size_t group) const {
    return slots_[end_slot(group)].immediate();
  }
  [[nodiscard]] Value between(std::int64_t from, std::int64_t to) const {
    return make_text(kind_, from < to ? std::u32string(text_.substr(from, to - from)) : U"");
  }
  /// Adds the text of each group but the whole match.
  void add_groups(std::vector<Value>& texts, const Value& otherwise) const {
    for (std::size_t group = 1; group < program_.groups().size(); ++group)
      texts.push_back(end(group) < 0 ? otherwise : between(start(group), end(group)));
  }

 private:
  Step& step_;
  const Program& program_;
  Kind kind_;
  std::u32string_view text_;
  Request request_;
  Slots slots_;
};

}  // namespace

std::optional<Value> split_constant(Step& step, const Program& program, const Value& text,
                                    const Value& limit) {
  const std::optional<std::u32string_view> letters = packed_text(text);
  if (!letters || !limit.is_small_int()) return std::nullopt;
  Occurrences match(step, program, text.kind(), *letters, 0);
  const std::int64_t most = limit.small_int() == 0 ? INT64_MAX : limit.small_int();
  std::vector<Value> pieces;
  std::int64_t start = 0;
  for (std::int64_t count = 0; count < most && match.advance(); ++count) {
    pieces.push_back(match.between(start, match.start(0)));
    match.add_groups(pieces, Value::none());
    start = match.end(0);
  }
  pieces.push_back(match.between(start, std::ssize(*letters)));
  return make_list(step, Sequence(std::move(pieces)));
}

std::optional<Value> find_all_in_constant(Step& step, const Program& program, const Value& text,
                                          const Value& start, const Value& end) {
  const std::optional<std::u32string_view> letters = packed_text(text);
  if (!letters || !start.is_small_int() || !end.is_small_int() ||
      start.small_int() > end.small_int())
    return std::nullopt;
  Occurrences match(step, program, text.kind(), letters->substr(0, end.small_int()),
                    start.small_int());
  const Value empty = make_text(text.kind(), {});
  std::vector<Value> found;
  while (match.advance()) {
    std::vector<Value> groups;
    match.add_groups(groups, empty);
    if (groups.empty()) groups.push_back(match.between(match.start(0), match.end(0)));
    found.push_back(groups.size() == 1 ? groups.front() : make_tuple(std::move(groups)));
  }
  return make_list(step, Sequence(std::move(found)));
}

}  // namespace everypath::sre
