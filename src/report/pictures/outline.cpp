#include "report/pictures/outline.h"

#include <algorithm>

namespace everypath::report {

Outline::Outline(const result::Tree& tree) {
  for (const result::Node& node : tree.nodes) {
    vertices.push_back({.node = &node, .parent = node.parent, .number = vertices.size() + 1});
  }
  for (const result::Leaf& leaf : tree.leaves) {
    vertices.push_back({.leaf = &leaf, .parent = leaf.node});
  }
  // Leaves go first among siblings: a short branch reads best next to its fork.
  for (std::size_t count = 0; count < vertices.size(); ++count) {
    const std::size_t index = (count + tree.nodes.size()) % vertices.size();
    const auto parent = vertices[index].parent;
    (parent ? vertices.at(*parent).children : roots).push_back(index);
  }
  for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
    for (const std::size_t other : tree.nodes[node].merged_from)
      vertices.at(other).merges_into = node;
  }
}

result::Bindings Outline::changes(const Vertex& vertex) const {
  static const result::Bindings kNoStore;
  const result::Bindings& before = vertex.parent ? vertices[*vertex.parent].store() : kNoStore;
  result::Bindings changed;
  for (const result::Binding& binding : vertex.store()) {
    const auto old = std::ranges::find(before, binding.name, &result::Binding::name);
    if (binding.text != (old == before.end() ? binding.name : old->text)) {
      changed.push_back(binding);
    }
  }
  return changed;
}

}  // namespace everypath::report
