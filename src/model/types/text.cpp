// str and bytes, which differ in little but what an item is.

#include "model/text/text.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "model/cursor.h"
#include "model/operations.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"
#include "model/text/constant_methods.h"
#include "model/text/methods.h"
#include "model/text/plain_formats.h"
#include "model/text/printing.h"
#include "model/type.h"

namespace everypath {
namespace {

using constant_methods::Side;

template <auto first, auto second>
Value either(Step& step, Arguments arguments) {
  Value result = first(step, arguments);
  return result.is(Kind::kDeclined) ? second(step, arguments) : result;
}

/// Those that only str has come last.
template <const Type& (*owner)()>
constexpr std::array kTextMethods{
    Native{"startswith", either<constant_methods::has_affix<Side::kLeft>, text_methods::startswith>,
           2, 4, owner},
    Native{"endswith", either<constant_methods::has_affix<Side::kRight>, text_methods::endswith>, 2,
           4, owner},
    Native{"find", either<constant_methods::find<Side::kLeft>, text_methods::find>, 2, 4, owner},
    Native{"rfind", either<constant_methods::find<Side::kRight>, text_methods::rfind>, 2, 4, owner},
    Native{"index", either<constant_methods::index<Side::kLeft>, text_methods::index>, 2, 4, owner},
    Native{"rindex", either<constant_methods::index<Side::kRight>, text_methods::rindex>, 2, 4,
           owner},
    Native{"count", either<constant_methods::count, text_methods::count>, 2, 4, owner},
    Native{"partition", either<constant_methods::partition<Side::kLeft>, text_methods::partition>,
           2, 2, owner},
    Native{"rpartition",
           either<constant_methods::partition<Side::kRight>, text_methods::rpartition>, 2, 2,
           owner},
    Native{"removeprefix", text_methods::removeprefix, 2, 2, owner},
    Native{"removesuffix", text_methods::removesuffix, 2, 2, owner},
    Native{"strip", either<constant_methods::strip<Side::kBoth>, text_methods::strip>, 1, 2, owner},
    Native{"lstrip", either<constant_methods::strip<Side::kLeft>, text_methods::lstrip>, 1, 2,
           owner},
    Native{"rstrip", either<constant_methods::strip<Side::kRight>, text_methods::rstrip>, 1, 2,
           owner},
    Native{"split", constant_methods::split<Side::kLeft>, 1, 3, owner},
    Native{"rsplit", constant_methods::split<Side::kRight>, 1, 3, owner},
    Native{"splitlines", constant_methods::splitlines, 1, 2, owner},
    Native{"ljust", constant_methods::justify<Side::kLeft>, 2, 3, owner},
    Native{"rjust", constant_methods::justify<Side::kRight>, 2, 3, owner},
    Native{"center", constant_methods::justify<Side::kBoth>, 2, 3, owner},
    Native{"translate", constant_methods::translate, 2, 3, owner},
    Native{"title", constant_methods::title, 1, 1, owner},
    Native{"capitalize", constant_methods::capitalize, 1, 1, owner},
    Native{"join", either<constant_methods::join, text_methods::join>, 2, 2, owner},
    Native{"replace", either<constant_methods::replace, text_methods::replace>, 3, 4, owner},
    Native{"lower", either<constant_methods::lower, text_methods::lower>, 1, 1, owner},
    Native{"upper", either<constant_methods::upper, text_methods::upper>, 1, 1, owner},
    Native{"swapcase", text_methods::swapcase, 1, 1, owner},
    Native{"isalnum", text_methods::is_all<Property::kAlnum>, 1, 1, owner},
    Native{"isalpha", text_methods::is_all<Property::kAlpha>, 1, 1, owner},
    Native{"isdigit", text_methods::is_all<Property::kDigit>, 1, 1, owner},
    Native{"isspace", text_methods::is_all<Property::kSpace>, 1, 1, owner},
    Native{"isascii", text_methods::isascii, 1, 1, owner},
    Native{"islower", text_methods::islower, 1, 1, owner},
    Native{"isupper", text_methods::isupper, 1, 1, owner},
    Native{"istitle", text_methods::istitle, 1, 1, owner},

    Native{"casefold", text_methods::casefold, 1, 1, owner},
    Native{"isdecimal", text_methods::is_all<Property::kDecimal>, 1, 1, owner},
    Native{"isnumeric", text_methods::is_all<Property::kNumeric>, 1, 1, owner},
    Native{"isprintable", text_methods::isprintable, 1, 1, owner},
    Native{"isidentifier", text_methods::isidentifier, 1, 1, owner},
};
constexpr std::size_t kMethodsOfStrAlone = 5;

class TextType : public Type {
 public:
  constexpr TextType(std::string_view name, Kind kind) : Type(name), kind_(kind) {}

  Value truth(Step& /*step*/, const Value& self) const override { return letters(self).size() > 0; }
  Value length(Step& step, const Value& self) const override {
    return step.settle(letters(self).size());
  }
  Value contains(Step& step, const Value& self, const Value& item) const override {
    Value found = constant_methods::contains(step, Arguments(std::array{self, item}));
    return found.is(Kind::kDeclined) ? text_methods::contains(step, Text(step, self), item) : found;
  }
  Value iterate(Step& step, const Value& self) const override {
    return make_sequence_cursor(step, self);
  }

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    if (key.is(Kind::kSlice)) {
      return make_sequence(kind_, slice_of(step, letters(self), key.as<Slice>()));
    }
    const bool is_str = kind_ == Kind::kStr;
    if (!is_index(step, key)) {
      const std::string found = type_name(step, key);
      if (is_str) step.raise(Error::kTypeError, "string indices must be integers, not '{}'", found);
      step.raise(Error::kTypeError, "byte indices must be integers or slices, not {}", found);
    }
    const Sequence text = letters(self);
    const Int at = resolve_index(step, as_index(step, key), text.size(),
                                 is_str ? "string index out of range" : "index out of range");
    const Value letter = text.at(step, at);
    return is_str ? make_letter(letter.as_int()) : letter;
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    if (op == BinaryOp::kAdd && left.is(kind_)) return add(step, left, right);
    if (op == BinaryOp::kMultiply) {
      return left.is(kind_) ? multiply(step, left, right) : multiply(step, right, left);
    }
    if (op == BinaryOp::kModulo && left.is(kind_)) {
      Value text = plain_formats::interpolate(step, left, right);
      if (!text.is(Kind::kDeclined)) return text;
      return step.hand_over("runtime.percent.interpolate", {left, right});
    }
    return Value::not_implemented();
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(kind_)) return Bool(false);
    return sequences_equal(step, letters(self), letters(other));
  }
  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    const Value text = payload_of(step, other);
    if (!text.is(kind_)) return Value::not_implemented();
    return compare_sequences(step, op, letters(self), letters(text)).value();
  }

 protected:
  ~TextType() = default;

 private:
  static Sequence letters(const Value& text) { return Sequence(text.as<SequenceNode>()); }

  Value add(Step& step, const Value& self, const Value& other) const {
    const Value text = text_of_kind(step, kind_, other);
    if (text.is_bound()) return concatenate(step, kind_, std::array{self, text});
    if (other.is(Kind::kInstance)) return Value::not_implemented();
    const std::string found = type_name(step, other);
    if (kind_ == Kind::kBytes) step.raise(Error::kTypeError, "can't concat {} to bytes", found);
    step.raise(Error::kTypeError, "can only concatenate str (not \"{}\") to str", found);
  }

  Value multiply(Step& step, const Value& self, const Value& other) const {
    if (is_index(step, other)) {
      return make_sequence(kind_, repetition(step, letters(self), as_count(step, other)));
    }
    if (other.is(Kind::kInstance)) return Value::not_implemented();
    step.raise(Error::kTypeError, "can't multiply sequence by non-int of type '{}'",
               type_name(step, other));
  }

  Kind kind_;
};

class StrType final : public TextType {
 public:
  constexpr StrType() : TextType("str", Kind::kStr) {}

  [[nodiscard]] Natives methods() const override { return kTextMethods<str_type>; }
  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty()) return make_str("");
    return arguments.size() == 1 ? scalar_str(step, arguments[0]) : Value::declined();
  }
};

class BytesType final : public TextType {
 public:
  constexpr BytesType() : TextType("bytes", Kind::kBytes) {}

  [[nodiscard]] Natives methods() const override {
    const Natives all = kTextMethods<bytes_type>;
    return all.first(all.size() - kMethodsOfStrAlone);
  }
  Value construct(Step& /*step*/, Arguments /*arguments*/) const override {
    return Value::declined();
  }
};

}  // namespace

const Type& str_type() {
  static constexpr StrType kType;
  return kType;
}

const Type& bytes_type() {
  static constexpr BytesType kType;
  return kType;
}

}  // namespace everypath
