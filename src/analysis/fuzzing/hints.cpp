#include "analysis/fuzzing/hints.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/hash_table.h"
#include "model/type.h"
#include "support/ranges.h"

namespace everypath::fuzzing {
namespace {

constexpr std::size_t kMostHints = 256;
constexpr std::size_t kMostOptions = 128;
/// Mutations get this far by chance.
constexpr std::int64_t kEasyDistance = 4;
constexpr std::size_t kLongestSeen = 64;
constexpr std::size_t kMostTokensOfALookup = 32;

std::optional<std::u32string> text_of(const Value& value) {
  return value.is(Kind::kStr) || value.is(Kind::kBytes) ? constant_text(value) : std::nullopt;
}

class HintReader {
 public:
  HintReader(Machine& machine, Dictionary& dictionary, Hints& hints)
      : machine_(machine), frame_(machine.frame()), dictionary_(dictionary), hints_(hints) {}

  void read() {
    const ir::Instruction& instruction = frame_.instruction();
    const Value first = operand(instruction.a);
    if (instruction.opcode == ir::Opcode::kCompare) {
      compared(first, operand(instruction.b));
      compared(operand(instruction.b), first);
    } else if (instruction.opcode == ir::Opcode::kContains ||
               (instruction.opcode == ir::Opcode::kGetItem && first.is(Kind::kDict))) {
      sought(operand(instruction.b), first);
    } else if (instruction.opcode == ir::Opcode::kCall && instruction.list != ir::kAbsent) {
      std::vector<Value> arguments;
      for (const ir::Operand argument : frame_.code().lists[instruction.list].operands)
        arguments.push_back(operand(argument));
      if (arguments.empty()) return;
      if (first.is(Kind::kMethod)) called(first.as<Method>().self, arguments);
      if (first.is(Kind::kType) && &first.as_type() == &float_type()) read_as_float(arguments[0]);
    }
  }

 private:
  [[nodiscard]] Value operand(ir::Operand which) const {
    if (which.is_absent()) return {};
    return which.is_register() ? frame_.registers[which.index()]
                               : frame_.routine->constants[which.index()];
  }

  /// Null for one that is unknown, whose reading would end the path.
  template <typename T>
  [[nodiscard]] const T* peek(const Value& object) const {
    const bool is_frozen = (object.ref() & Step::kPreludeBit) != 0;
    if (!is_frozen && machine_.heap().at(object.ref()).taint.is_bound()) return nullptr;
    return &machine_.read<T>(object);
  }

  void add(Hint hint) {
    const auto is_alike = [&](const Hint& other) {
      return other.seen == hint.seen && other.wanted == hint.wanted &&
             other.pattern == hint.pattern;
    };
    if (hints_.texts.size() < kMostHints && std::ranges::none_of(hints_.texts, is_alike))
      hints_.texts.push_back(std::move(hint));
  }

  void compared_numbers(const Int& seen, const Int& wanted) {
    std::vector<NumberHint>& known = hints_.numbers;
    if (!seen.is_immediate() || !wanted.is_immediate() || known.size() >= kMostHints) return;
    const NumberHint hint{seen.immediate(), wanted.immediate()};
    if (std::abs(hint.seen - hint.wanted) > kEasyDistance && !contains(known, hint))
      known.push_back(hint);
  }

  void compared(const Value& seen, const Value& wanted) {
    if (seen.is(Kind::kInt) && wanted.is(Kind::kInt))
      compared_numbers(seen.as_int(), wanted.as_int());
    const std::optional<std::u32string> from = text_of(seen);
    const std::optional<std::u32string> to = text_of(wanted);
    if (from && to && from != to && from->size() <= kLongestSeen) add({*from, {*to}});
  }

  /// No comparison leads to the numerals that are words.
  void read_as_float(const Value& numeral) {
    const std::optional<std::u32string> text = text_of(numeral);
    if (text && text->size() <= kLongestSeen) add({*text, {U"nan", U"inf", U"-inf"}});
  }

  /// The items of a container, or its keys.
  [[nodiscard]] std::vector<Value> options_in(const Value& whole) const {
    std::vector<Value> options;
    const auto take = [&](const Value& option) { options.push_back(option); };
    if (whole.is(Kind::kTuple)) whole.as<Immutable>().for_each_value(take);
    if (const List* list = whole.is(Kind::kList) ? peek<List>(whole) : nullptr)
      list->for_each_value(take);
    const bool is_table =
        whole.is(Kind::kDict) || whole.is(Kind::kSet) || whole.is(Kind::kFrozenSet);
    if (const HashTable* table = is_table ? peek<HashTable>(whole) : nullptr) {
      const std::size_t stride = (table->entries().size() / kMostOptions) + 1;
      for (std::size_t at = 0; at < table->entries().size(); at += stride)
        take(table->entries()[at].key);
    }
    if (options.size() > kMostOptions) options.resize(kMostOptions);
    return options;
  }

  void sought(const Value& item, const Value& whole) {
    if (hints_.texts.size() >= kMostHints) return;
    Hint hint{text_of(item).value_or(U"")};
    if (const std::optional<std::u32string> text = text_of(whole)) {
      // Either of the two may be the one that comes from the input.
      dictionary_.add_token(hint.seen);
      add({U"", {hint.seen}});
      for (const char32_t letter : text->substr(0, kMostOptions))
        hint.wanted.emplace_back(1, letter);
    }
    for (const Value& option : options_in(whole)) {
      if (std::optional<std::u32string> text = text_of(option))
        hint.wanted.push_back(*std::move(text));
      if (const auto number = option.is(Kind::kInt) ? option.as_int().small() : std::nullopt;
          number && item.is(Kind::kInt))
        dictionary_.add_number(*number);
    }
    if (!text_of(item) || hint.seen.size() > kLongestSeen) return;
    // The input may be the table, which then lacks this key.
    if (whole.is(Kind::kDict)) dictionary_.add_token(hint.seen);
    if (!text_of(whole) && hint.wanted.size() <= kMostTokensOfALookup &&
        frame_.routine->is_project()) {
      for (const std::u32string& option : hint.wanted) dictionary_.add_token(option);
    }
    if (!hint.wanted.empty()) add(std::move(hint));
  }

  void called(const Value& self, const std::vector<Value>& arguments) {
    if (self.is(Kind::kDict)) return sought(arguments[0], self);
    if (self.is(Kind::kInstance)) return matched(self, arguments);
    const std::optional<std::u32string> text = text_of(self);
    if (!text) return;
    Hint hint;
    for (const Value& needle :
         arguments[0].is(Kind::kTuple) ? options_in(arguments[0]) : std::vector{arguments[0]}) {
      if (std::optional<std::u32string> token = text_of(needle);
          token && token->size() <= kLongestSeen) {
        dictionary_.add_token(*token);
        hint.wanted.push_back(*std::move(token));
      }
    }
    if (hint.wanted.empty()) return;
    hint.seen = rest_from(*text, arguments.size() > 1 ? arguments[1] : Value());
    add(std::move(hint));
  }

  void matched(const Value& self, const std::vector<Value>& arguments) {
    const auto* instance = peek<Instance>(self);
    const Value* source = instance ? instance->attributes.find("_source") : nullptr;
    const Value* flags = source ? instance->attributes.find("_flags") : nullptr;
    if (!flags || !flags->is(Kind::kInt) || !text_of(*source)) return;
    const sre::Expression* pattern = dictionary_.add_pattern(
        *text_of(*source), flags->as_int().small().value_or(0), machine_.python());
    // The text follows the replacement in `sub`, and a position may follow the text.
    const bool substitutes = arguments.size() > 1 && text_of(arguments[1]);
    const std::optional<std::u32string> text = text_of(arguments[substitutes ? 1 : 0]);
    if (pattern && text)
      add({rest_from(*text, arguments.size() > 1 ? arguments[1] : Value()), {}, pattern});
  }

  static std::u32string rest_from(const std::u32string& text, const Value& position) {
    const std::int64_t start = position.is(Kind::kInt) ? position.as_int().small().value_or(0) : 0;
    return text.substr(
        static_cast<std::size_t>(std::clamp<std::int64_t>(start, 0, std::ssize(text))),
        kLongestSeen);
  }

  Machine& machine_;
  const Frame& frame_;
  Dictionary& dictionary_;
  Hints& hints_;
};

}  // namespace

void read_hints(Machine& machine, Dictionary& dictionary, Hints& hints) {
  HintReader(machine, dictionary, hints).read();
}

}  // namespace everypath::fuzzing
