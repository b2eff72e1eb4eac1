#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

namespace everypath::unparse {

/// A node of a graph, as `choose_named` sees it.
template <typename Node>
struct Anatomy {
  std::vector<Node> parts;  // one entry for each time that a part is written out
  std::size_t nesting = 1;  // how much deeper than the node they are written
  bool can_be_named = true;
};

/// The parts of `root` to give a name, each after those that it uses. With them named, the text is
/// about as large as the graph, and shallow. The search itself does not recurse.
template <typename Node, typename Hash, typename Same, typename Dissect>
std::vector<Node> choose_named(const Node& root, const Dissect& dissect) {
  constexpr std::size_t kDeepest = 36;
  constexpr std::size_t kLargestRepeated = 40;
  struct Measure {
    Anatomy<Node> anatomy;
    std::size_t uses = 0;
    std::size_t size = 1;
    std::size_t depth = 0;
  };
  std::unordered_map<Node, Measure, Hash, Same> measures;
  std::vector<Node> bottom_up;
  std::vector<std::pair<Node, std::size_t>> open{{root, 0}};
  measures[root].anatomy = dissect(root);
  while (!open.empty()) {
    const std::vector<Node>& parts = measures[open.back().first].anatomy.parts;
    if (open.back().second == parts.size()) {
      bottom_up.push_back(std::move(open.back().first));
      open.pop_back();
    } else if (const Node& part = parts[open.back().second++]; measures[part].uses++ == 0) {
      measures[part].anatomy = dissect(part);
      open.emplace_back(part, 0);
    }
  }

  std::vector<Node> named;
  bottom_up.pop_back();
  for (const Node& node : bottom_up) {
    Measure& own = measures[node];
    for (const Node& part : own.anatomy.parts) {
      own.size = std::min(own.size + measures[part].size, kLargestRepeated + 1);
      own.depth = std::max(own.depth, measures[part].depth + own.anatomy.nesting);
    }
    const bool is_bulky = (own.uses > 1 && own.size > kLargestRepeated) || own.depth > kDeepest;
    if (!is_bulky || !own.anatomy.can_be_named) continue;
    named.push_back(node);
    own.size = 1;
    own.depth = 0;
  }
  return named;
}

}  // namespace everypath::unparse
