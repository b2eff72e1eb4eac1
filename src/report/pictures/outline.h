#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "result/common.h"
#include "result/tree.h"

namespace everypath::report {

/// A node or a leaf, as one box of a drawn tree.
struct Vertex {
  const result::Node* node = nullptr;  // exactly one of these two is set
  const result::Leaf* leaf = nullptr;
  std::optional<std::size_t> parent;
  std::vector<std::size_t> children;
  std::optional<std::size_t> merges_into;  // the node that has it in `merged_from`
  std::size_t number = 0;                  // of a node: when the search came to it, from 1

  [[nodiscard]] bool is_merged() const { return node && !node->merged_from.empty(); }
  [[nodiscard]] const std::string& condition() const {
    return node ? node->condition : leaf->condition;
  }
  [[nodiscard]] const std::string& branch() const { return node ? node->branch : leaf->branch; }
  /// The branch as the source wrote it, unless that is unknown or no different.
  [[nodiscard]] std::string written_branch() const {
    const std::string& written = node ? node->written_branch : leaf->written_branch;
    return written == branch() ? "" : written;
  }
  [[nodiscard]] const result::Bindings& store() const { return node ? node->store : leaf->store; }
  [[nodiscard]] const std::optional<result::Bindings>& concrete_store() const {
    return node ? node->concrete_store : leaf->concrete_store;
  }
};

/// A tree's nodes and then its leaves, linked both ways. It points into the tree.
struct Outline {
  explicit Outline(const result::Tree& tree);

  /// The variables that the step into `vertex` bound or changed. An input that still stands for
  /// itself is left out.
  [[nodiscard]] result::Bindings changes(const Vertex& vertex) const;

  std::vector<Vertex> vertices;
  std::vector<std::size_t> roots;
};

}  // namespace everypath::report
