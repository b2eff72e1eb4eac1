#include "model/sequences/sequence.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "model/symbolic/symbolic_input.h"
#include "support/overloaded.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using Node = SequenceNode;

Sequence made_as(Node::Form form, Int size) {
  return Sequence(*make_rc<Node>(std::move(form), std::move(size)));
}

template <typename Form>
const Form* form_of(const Sequence& sequence) {
  return std::get_if<Form>(&sequence.node().form);
}

/// `number` as a position in a vector, if it is a constant in [0, limit).
std::optional<std::ptrdiff_t> position_below(const Int& number, std::size_t limit) {
  if (!number.is_immediate()) return std::nullopt;
  const std::int64_t value = number.immediate();
  if (value < 0 || static_cast<std::size_t>(value) >= limit) return std::nullopt;
  return value;
}

template <typename Items>
std::optional<Sequence> slice_of_listed(const Items& items, const Int& start, const Int& stride,
                                        const Int& count) {
  const auto first = position_below(start, items.size());
  const auto length = position_below(count, items.size() + 1);
  if (!first || !length || !position_below(start + (count - 1) * stride, items.size())) {
    return std::nullopt;
  }
  const std::int64_t gap = *length > 1 ? stride.immediate() : 1;
  if (gap == 1) return Sequence(Items(items.begin() + *first, items.begin() + *first + *length));
  Items picked;
  picked.reserve(*length);
  for (std::ptrdiff_t at = 0; at < *length; ++at) picked.push_back(items[*first + at * gap]);
  return Sequence(std::move(picked));
}

/// A stretch of a join that lies in its listed tail, or is a prefix that ends there, as after
/// `pop`.
std::optional<Sequence> slice_of_joined(const Node::Joined& parts, const Int& start,
                                        const Int& count) {
  const Int border = parts.left.size();
  if ((start >= border).is_true()) return slice(parts.right, start - border, 1, count);
  const Int past_border = start + count - border;
  if ((start == 0).is_true() && past_border.is_constant() && (past_border >= 0).is_true()) {
    return join(parts.left, slice(parts.right, 0, 1, past_border));
  }
  return std::nullopt;
}

std::optional<std::u32string> letters_of(const std::vector<Value>& codes) {
  const auto is_constant = [](const Value& code) { return code.as_int().is_immediate(); };
  if (!std::ranges::all_of(codes, is_constant)) return std::nullopt;
  std::u32string letters;
  letters.reserve(codes.size());
  for (const Value& code : codes) letters += static_cast<char32_t>(code.as_int().immediate());
  return letters;
}

const Node& unpacked(const Node::Packed& text) {
  if (!text.unpacked) {
    std::vector<Value> codes;
    codes.reserve(text.letters.size());
    for (const char32_t letter : text.letters) codes.emplace_back(Int(letter));
    text.unpacked = make_rc<Node>(std::move(codes), text.letters.size());
  }
  return *text.unpacked;
}

/// The same items, as a list or tuple holds them.
Sequence unpacked(Sequence items) {
  const auto* text = form_of<Node::Packed>(items);
  return text ? Sequence(unpacked(*text)) : std::move(items);
}

template <typename Items>
Sequence concatenation(const Items& left, const Items& right) {
  Items both;
  both.reserve(left.size() + right.size());
  both.insert(both.end(), left.begin(), left.end());
  both.insert(both.end(), right.begin(), right.end());
  return Sequence(std::move(both));
}

template <typename Items>
Sequence repetition_of(Step& step, const Items& unit, std::int64_t times) {
  step.budget().reserve(static_cast<double>(times) *
                        static_cast<double>(unit.size() * sizeof(unit.front())));
  if (unit.size() == 1) return Sequence(Items(times, unit.front()));
  Items all;
  all.reserve(unit.size() * times);
  for (std::int64_t round = 0; round < times; ++round) {
    step.budget().tick();
    all.insert(all.end(), unit.begin(), unit.end());
  }
  return Sequence(std::move(all));
}

}  // namespace

Sequence::Sequence() : Sequence(std::vector<Value>()) {}

Sequence::Sequence(std::vector<Value> items) : node_(make_rc<Node>(std::move(items))) {}

Sequence::Sequence(std::u32string letters) : node_(make_rc<Node>(std::move(letters))) {}

Sequence Sequence::input(const SymbolicInput& place, std::vector<Int> indices) {
  const Int size = place.length(indices);
  if ((size == 0).is_true()) return {};
  return made_as(Node::Input{&place, std::move(indices)}, size);
}

const std::vector<Value>* Sequence::items() const {
  const auto* text = form_of<Node::Packed>(*this);
  return std::get_if<Node::Listed>(&(text ? unpacked(*text) : *node_).form);
}

bool Sequence::is_listed() const { return packed() || form_of<Node::Listed>(*this); }

void Sequence::edit_items(FunctionRef<void(std::vector<Value>&)> change) {
  if (packed()) *this = unpacked(*this);
  Node& node = node_.edit();
  auto& listed = std::get<Node::Listed>(node.form);
  change(listed);
  node.size = listed.size();
}

[[gnu::flatten]] void Sequence::append(Value item) {
  if (items()) return edit_items([&](auto& listed) { listed.push_back(std::move(item)); });
  const auto* parts = form_of<Node::Joined>(*this);
  if (!parts || !parts->right.items()) {
    *this = join(*this, Sequence(std::vector{std::move(item)}));
    return;
  }
  Node& node = node_.edit();
  std::get<Node::Joined>(node.form).right.append(std::move(item));
  node.size = node.size + 1;
}

void Sequence::store(const Int& index, Value item) {
  if (packed()) *this = unpacked(*this);
  if (const auto* listed = items()) {
    if (const auto at = position_below(index, listed->size())) {
      std::get<Node::Listed>(node_.edit().form)[*at] = std::move(item);
      return;
    }
  }
  if (const auto* parts = form_of<Node::Joined>(*this); parts && parts->right.items()) {
    const Int offset = index - parts->left.size();
    if (position_below(offset, parts->right.items()->size())) {
      return std::get<Node::Joined>(node_.edit().form).right.store(offset, std::move(item));
    }
  }
  const auto* earlier = form_of<Node::Stored>(*this);
  const Sequence& base = earlier && same(earlier->index, index) ? earlier->base : *this;
  *this = made_as(Node::Stored{base, index, std::move(item)}, size());
}

void Sequence::replace(const Int& low, const Int& high, const Sequence& others) {
  if (&others == this) return replace(low, high, Sequence(others));
  if (items() && others.items()) {
    const auto first = position_below(low, items()->size() + 1);
    const auto limit = position_below(high, items()->size() + 1);
    if (first && limit) {
      return edit_items([&](auto& listed) {
        const auto gap = listed.erase(listed.begin() + *first, listed.begin() + *limit);
        listed.insert(gap, others.items()->begin(), others.items()->end());
      });
    }
  }
  *this = join(join(slice(*this, 0, 1, low), others), slice(*this, high, 1, size() - high));
}

void Sequence::erase(const Int& low, const Int& high) {
  if (items() && (low + 1 == high).is_true() && (high == size()).is_true()) {
    return edit_items([](auto& listed) { listed.pop_back(); });
  }
  replace(low, high, Sequence());
}

Sequence join(const Sequence& left, const Sequence& right) {
  if ((left.size() == 0).is_true()) return right;
  if ((right.size() == 0).is_true()) return left;
  if (left.packed() && right.packed()) return concatenation(*left.packed(), *right.packed());
  if (left.is_listed() && right.is_listed()) return concatenation(*left.items(), *right.items());
  Node::Joined parts{left, right};
  const auto* head = form_of<Node::Joined>(left);
  const auto* tail = form_of<Node::Joined>(right);
  if (head && head->right.is_listed() && right.is_listed()) {
    parts = {head->left, join(head->right, right)};
  } else if (tail && tail->left.is_listed() && left.is_listed()) {
    parts = {join(left, tail->left), tail->right};
  }
  return made_as(std::move(parts), left.size() + right.size());
}

Sequence slice(const Sequence& base, const Int& start, const Int& stride, const Int& count) {
  if ((count == 0).is_true()) return {};
  const bool is_contiguous = (stride == 1).is_true();
  if (is_contiguous && (start == 0).is_true() && same(count, base.size())) return base;
  if (const auto* inner = form_of<Node::Sliced>(base)) {
    return slice(inner->base, inner->start + start * inner->stride, stride * inner->stride, count);
  }
  if (const auto* inner = form_of<Node::Counting>(base)) {
    return made_as(Node::Counting{inner->start + start * inner->stride, stride * inner->stride},
                   count);
  }
  if (const auto* letters = base.packed()) {
    if (auto picked = slice_of_listed(*letters, start, stride, count)) return *picked;
  } else if (const auto* listed = base.items()) {
    if (auto picked = slice_of_listed(*listed, start, stride, count)) return *picked;
  }

  const auto* parts = form_of<Node::Joined>(base);
  if (parts && is_contiguous && parts->right.is_listed()) {
    if (auto part = slice_of_joined(*parts, start, count)) return *part;
  }
  return made_as(Node::Sliced{base, start, stride}, count);
}

Sequence repeat(Step& step, const Sequence& base, const Int& times) {
  constexpr int kMostJoins = 8;
  const Int size = base.size() * times;
  if ((size == 0).is_true()) return {};
  const std::optional<std::int64_t> count = times.small();
  if (count == 1) return base;
  if (count && base.packed()) return repetition_of(step, *base.packed(), *count);
  if (count && base.items()) return repetition_of(step, *base.items(), *count);
  if (count && *count <= kMostJoins) {  // joins keep the index arithmetic linear
    Sequence all;
    for (std::int64_t round = 0; round < *count; ++round) all = join(all, base);
    return all;
  }
  return made_as(Node::Repeated{base, times}, size);
}

Sequence select(const Bool& condition, const Sequence& if_true, const Sequence& if_false) {
  if (condition.is_true() || &if_true.node() == &if_false.node()) return if_true;
  if (condition.is_false()) return if_false;
  return made_as(Node::Selected{condition, if_true, if_false},
                 select(condition, if_true.size(), if_false.size()));
}

void SequenceNode::for_each_value(ValueVisitor visit) const {
  const auto visit_part = [&](const Sequence& part) { visit(Value(Kind::kTuple, part.node())); };
  std::visit(Overloaded{
                 [&](const Listed& items) { std::ranges::for_each(items, visit); },
                 [&](const Stored& stored) {
                   visit_part(stored.base);
                   visit(stored.item);
                 },
                 [&](const Sliced& sliced) { visit_part(sliced.base); },
                 [&](const Joined& joined) {
                   visit_part(joined.left);
                   visit_part(joined.right);
                 },
                 [&](const Repeated& repeated) { visit_part(repeated.base); },
                 [&](const Selected& selected) {
                   visit_part(selected.if_true);
                   visit_part(selected.if_false);
                 },
                 [&](const Mapped& mapped) { visit_part(mapped.base); },
                 [](const Packed&) {},
                 [](const Input&) {},
                 [](const Numeral&) {},
                 [](const Counting&) {},
             },
             form);
}

List::List(Sequence content) : items(unpacked(std::move(content))) {}

void List::for_each_value(ValueVisitor visit) const { items.node().for_each_value(visit); }

void Range::for_each_value(ValueVisitor visit) const {
  visit(start);
  visit(stop);
  visit(stride);
}

void Slice::for_each_value(ValueVisitor visit) const {
  visit(start);
  visit(stop);
  visit(stride);
}

Value make_tuple(std::vector<Value> items) { return {Kind::kTuple, *new Node(std::move(items))}; }

Value make_list(Step& step, Sequence items) {
  return step.allocate(Kind::kList, make_rc<List>(std::move(items)));
}

Value make_slice(Value start, Value stop, Value stride) {
  return {Kind::kSlice, *make_rc<Slice>(std::move(start), std::move(stop), std::move(stride))};
}

Value make_sequence(Kind kind, const Sequence& items) {
  if (kind == Kind::kTuple) return {kind, unpacked(items).node()};
  const auto* codes = form_of<Node::Listed>(items);
  std::optional<std::u32string> letters = codes ? letters_of(*codes) : std::nullopt;
  return letters ? make_text(kind, *std::move(letters)) : Value(kind, items.node());
}

Value make_text(Kind kind, std::u32string letters) { return {kind, *new Node(std::move(letters))}; }

Value make_letter(const Int& code) {
  if (!code.is_immediate()) return {Kind::kStr, Sequence(std::vector<Value>{code}).node()};
  const auto letter = static_cast<char32_t>(code.immediate());
  // CPython too has one str for each letter of Latin-1.
  static std::array<Value, 256> shared;
  if (letter >= shared.size()) return make_text(Kind::kStr, {letter});
  if (!shared[letter].is_bound()) shared[letter] = make_text(Kind::kStr, {letter});
  return shared[letter];
}

Value make_str(std::u32string_view text) { return make_text(Kind::kStr, std::u32string(text)); }

Value make_str(std::string_view utf8) { return make_text(Kind::kStr, decode_utf8(utf8)); }

Value make_bytes(std::string_view bytes) {
  std::u32string letters(bytes.size(), 0);
  std::ranges::transform(bytes, letters.begin(), [](unsigned char byte) { return byte; });
  return make_text(Kind::kBytes, std::move(letters));
}

std::optional<std::u32string> constant_text(const Value& text) {
  const Node::Form& form = text.as<Node>().form;
  if (const auto* packed = std::get_if<Node::Packed>(&form)) return packed->letters;
  const auto* codes = std::get_if<Node::Listed>(&form);
  return codes ? letters_of(*codes) : std::nullopt;
}

}  // namespace everypath
