#include "model/sequence.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "model/origin.h"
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

std::optional<Sequence> slice_of_listed(const std::vector<Value>& items, const Int& start,
                                        const Int& stride, const Int& count) {
  const auto first = position_below(start, items.size());
  const auto length = position_below(count, items.size() + 1);
  if (!first || !length || !position_below(start + (count - 1) * stride, items.size())) {
    return std::nullopt;
  }
  const std::int64_t gap = *length > 1 ? stride.immediate() : 0;
  std::vector<Value> picked;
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

template <typename Text>
Value make_text(Kind kind, const Text& text) {
  std::vector<Value> codes;
  codes.reserve(text.size());
  for (const auto code : text) {
    codes.emplace_back(Int(static_cast<std::make_unsigned_t<decltype(code)>>(code)));
  }
  return make_sequence(kind, Sequence(std::move(codes)));
}

}  // namespace

Sequence::Sequence() : Sequence(std::vector<Value>()) {}

Sequence::Sequence(std::vector<Value> items) {
  const Int size = items.size();
  node_ = make_rc<Node>(std::move(items), size);
}

// A node is written only by its sole owner, so sharing one that is constant is safe.
Sequence::Sequence(const SequenceNode& node)
    : node_(const_cast<SequenceNode*>(&node)) {}  // NOLINT(*-const-cast)

Sequence Sequence::input(const Origin& origin, std::vector<Int> indices) {
  const Int size = origin.length(indices);
  if ((size == 0).is_true()) return {};
  return made_as(Node::Input{&origin, std::move(indices)}, size);
}

Int Sequence::size() const { return node_->size; }

const std::vector<Value>* Sequence::items() const { return form_of<Node::Listed>(*this); }

void Sequence::edit_items(FunctionRef<void(std::vector<Value>&)> change) {
  Node& node = node_.edit();
  auto& listed = std::get<Node::Listed>(node.form);
  change(listed);
  node.size = listed.size();
}

void Sequence::append(Value item) {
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
  if (left.items() && right.items()) {
    std::vector<Value> both;
    both.reserve(left.items()->size() + right.items()->size());
    both.insert(both.end(), left.items()->begin(), left.items()->end());
    both.insert(both.end(), right.items()->begin(), right.items()->end());
    return Sequence(std::move(both));
  }
  Node::Joined parts{left, right};
  const auto* head = form_of<Node::Joined>(left);
  const auto* tail = form_of<Node::Joined>(right);
  if (head && head->right.items() && right.items()) {
    parts = {head->left, join(head->right, right)};
  } else if (tail && tail->left.items() && left.items()) {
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
  if (const auto* listed = base.items()) {
    if (auto picked = slice_of_listed(*listed, start, stride, count)) return *picked;
  }

  const auto* parts = form_of<Node::Joined>(base);
  if (parts && is_contiguous && parts->right.items()) {
    if (auto part = slice_of_joined(*parts, start, count)) return *part;
  }
  return made_as(Node::Sliced{base, start, stride}, count);
}

Sequence repeat(Step& step, const Sequence& base, const Int& times) {
  constexpr int kMostJoins = 8;
  const Int size = base.size() * times;
  if ((size == 0).is_true()) return {};
  const std::optional<std::int64_t> count = times.small();
  if (count && base.items()) {
    const std::vector<Value>& unit = *base.items();
    step.budget().reserve(static_cast<double>(*count) *
                          static_cast<double>(unit.size() * sizeof(Value)));
    std::vector<Value> all;
    all.reserve(unit.size() * *count);
    for (std::int64_t round = 0; round < *count; ++round) {
      step.budget().tick();
      for (const Value& item : unit) all.push_back(item);
    }
    return Sequence(std::move(all));
  }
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
  const auto visit_part = [&](const Sequence& part) { visit(make_sequence(Kind::kTuple, part)); };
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
                 [](const Input&) {},
                 [](const Numeral&) {},
                 [](const Counting&) {},
             },
             form);
}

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

Value make_tuple(std::vector<Value> items) {
  return make_sequence(Kind::kTuple, Sequence(std::move(items)));
}

Value make_list(Step& step, Sequence items) {
  return step.allocate(Kind::kList, make_rc<List>(std::move(items)));
}

Value make_slice(Value start, Value stop, Value stride) {
  return {Kind::kSlice, *make_rc<Slice>(std::move(start), std::move(stop), std::move(stride))};
}

Value make_str(std::u32string_view text) { return make_text(Kind::kStr, text); }

Value make_str(std::string_view utf8) { return make_str(decode_utf8(utf8)); }

Value make_bytes(std::string_view bytes) { return make_text(Kind::kBytes, bytes); }

std::optional<std::u32string> constant_text(const Value& text) {
  const auto* codes = std::get_if<Node::Listed>(&text.as<Node>().form);
  if (!codes) return std::nullopt;
  std::u32string result;
  result.reserve(codes->size());
  for (const Value& code : *codes) {
    const Int number = code.as_int();
    if (!number.is_immediate()) return std::nullopt;
    result.push_back(static_cast<char32_t>(number.immediate()));
  }
  return result;
}

}  // namespace everypath
