#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "report/phrases.h"
#include "report/pictures/outline.h"
#include "report/text/page.h"
#include "report/text/text.h"

namespace everypath::report {
namespace {

/// Draws a run of statements in one column, and indents only where the path forks.
class TreeDrawing {
 public:
  TreeDrawing(Page& page, const result::Tree& tree) : page_(page), tree_(tree), outline_(tree) {}

  void draw() {
    push(outline_.roots, "");
    while (!pending_.empty()) {
      const Pending next = std::move(pending_.back());
      pending_.pop_back();
      draw(next);
    }
  }

 private:
  struct Pending {
    const Vertex* vertex;
    std::string fork;    // the lines that lead to its `when`; empty for an only child
    std::string indent;  // the lines to the left of all that follows
  };

  void push(const std::vector<std::size_t>& children, const std::string& indent) {
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      const Vertex* vertex = &outline_.vertices[*child];
      if (children.size() == 1) {
        pending_.push_back({vertex, "", indent});
      } else if (child == children.rbegin()) {
        pending_.push_back({vertex, indent + "└─ ", indent + "   "});
      } else {
        pending_.push_back({vertex, indent + "├─ ", indent + "│  "});
      }
    }
  }

  void draw(const Pending& pending) {
    const Vertex& vertex = *pending.vertex;
    const bool forks = !pending.fork.empty();
    if (forks || !vertex.branch().empty()) {
      start_line(vertex, forks ? pending.fork : pending.indent);
      page_.add(vertex.branch().empty() ? "otherwise" : forks ? "when " : "given ", Ink::kFaint);
      if (const std::string written = vertex.written_branch(); !written.empty())
        page_.add(written).add(", so ", Ink::kFaint);
      page_.line(vertex.branch(), Ink::kCyan);
    }
    if (forks || !vertex.parent) {
      if (const std::string effect = effect_on(vertex); !effect.empty()) {
        start_line(vertex, pending.indent).line(effect, Ink::kFaint);
      }
    }
    if (vertex.leaf) return draw_leaf(vertex, pending.indent);
    draw_node(vertex, pending.indent);
    if (vertex.merges_into) {
      start_line(vertex, pending.indent)
          .line(fmt::format("⤷ merges into #{}", outline_.vertices[*vertex.merges_into].number),
                Ink::kCyan);
    }
    push(vertex.children, pending.indent);
  }

  void draw_node(const Vertex& vertex, const std::string& indent) {
    const result::Node& node = *vertex.node;
    if (vertex.is_merged()) {
      start_line(vertex, indent).add(fmt::format("merged #{}, ", vertex.number), Ink::kCyan);
      page_.add("with the path ", Ink::kFaint).add(node.condition, Ink::kCyan);
      page_.add("   ").line(effect_on(vertex), Ink::kFaint);
    }
    start_line(vertex, indent, std::to_string(node.line)).add(order_of(vertex), Ink::kCyan);
    page_.add(node.statement);
    if (!node.file.empty() && node.file != tree_.subject.file) {
      page_.add("  (" + node.file + ")", Ink::kFaint);
    }
    if (vertex.children.size() == 1) {
      const Vertex& child = outline_.vertices[vertex.children.front()];
      const std::string effect = effect_on(child);
      if (!child.is_merged() && effect != "→ " + node.statement)
        page_.add("   ").add(effect, Ink::kFaint);
    }
    if (node.concrete_store && !node.concrete_store->empty()) {
      page_.add("   ").add("[" + assignments(*node.concrete_store) + "]", Ink::kYellow);
    }
    page_.end_line();
  }

  void draw_leaf(const Vertex& vertex, const std::string& indent) {
    const result::Leaf& leaf = *vertex.leaf;
    start_line(vertex, indent)
        .add("● " + describe(leaf), is_preserved(leaf) ? Ink::kGreen : ink_of(leaf.ending.outcome));
    if (!leaf.feasible)
      page_.add("  (the solver could not tell if this is feasible)", Ink::kYellow);
    page_.end_line();
    const auto note = [&](std::string_view label, const std::string& text, Ink ink) {
      if (!text.empty()) start_line(vertex, indent).add(label, Ink::kFaint).line(text, ink);
    };
    if (leaf.condition != "True" && !is_preserved(leaf))
      note("  path   ", leaf.condition, Ink::kPlain);
    if (leaf.ending.outcome == result::Outcome::kNormal) {
      note("  store  ", equations(leaf.store), Ink::kPlain);
    }
    if (leaf.witness) note("  input  ", assignments(*leaf.witness), Ink::kPlain);
    if (leaf.concrete_store) note("  here   ", assignments(*leaf.concrete_store), Ink::kYellow);
    note("  value  ", leaf.concrete_value, Ink::kYellow);
  }

  Page& start_line(const Vertex& vertex, std::string_view indent, std::string_view number = "") {
    page_.add(vertex.concrete_store() ? "▶" : " ", Ink::kYellow);
    return page_.add(fmt::format("{:>4}  {}", number, indent), Ink::kFaint);
  }

  [[nodiscard]] std::string order_of(const Vertex& vertex) const {
    return tree_.search.empty() ? "" : fmt::format("#{} ", vertex.number);
  }

  [[nodiscard]] std::string effect_on(const Vertex& vertex) const {
    const std::string text = equations(outline_.changes(vertex));
    return text.empty() ? "" : "→ " + text;
  }

  static std::string equations(const result::Bindings& bindings) {
    std::string text;
    for (const auto& [name, value] : bindings) {
      text += fmt::format("{}{} = {}", text.empty() ? "" : "; ", name, value);
    }
    return text;
  }

  Page& page_;
  const result::Tree& tree_;
  Outline outline_;
  std::vector<Pending> pending_;
};

void add_concolic_runs(Page& page, const result::Tree& tree) {
  std::vector<Page::Row> rows{{{"run", Ink::kBold},
                               {"negated condition", Ink::kBold},
                               {"input", Ink::kBold},
                               {"outcome", Ink::kBold}}};
  for (const result::Leaf& leaf : tree.leaves) {
    if (is_preserved(leaf)) continue;
    result::Ending ending = leaf.ending;
    if (!tree.at && !leaf.concrete_value.empty()) ending.value = leaf.concrete_value;
    rows.push_back({{fmt::format("{:>3}", rows.size())},
                    {leaf.negated.empty() ? "-" : leaf.negated, Ink::kCyan},
                    {leaf.witness ? assignments(*leaf.witness) : "-"},
                    {describe(ending), ink_of(ending.outcome)}});
  }
  page.table(rows).gap();
}

void add_leaf_counts(Page& page, const result::Tree& tree) {
  std::map<result::Outcome, std::size_t> counts;
  std::size_t preserved = 0;
  for (const result::Leaf& leaf : tree.leaves)
    ++(is_preserved(leaf) ? preserved : counts[leaf.ending.outcome]);
  page.add(counted(tree.leaves.size(), "path"), Ink::kBold);
  std::string_view separator = ": ";
  for (const auto& [outcome, count] : counts) {
    page.add(separator).add(fmt::format("{} {}", count, name_of(outcome)), ink_of(outcome));
    separator = ", ";
  }
  if (preserved > 0) page.add(separator).add(fmt::format("{} preserved", preserved), Ink::kGreen);
  page.line(fmt::format(" ({})", counted(tree.nodes.size(), "node")), Ink::kFaint);
}

void add_quality(Page& page, std::string_view quality, std::string_view meaning,
                 const std::vector<std::string>& reasons) {
  if (reasons.empty()) {
    page.add(quality, Ink::kGreen).line(fmt::format(": {}", meaning));
  } else {
    page.add(fmt::format("not {}", quality), Ink::kYellow);
    page.line(fmt::format(": {}", fmt::join(reasons, "; ")));
  }
}

void add_names(Page& page, const result::Tree& tree) {
  for (const auto& [name, origin] : tree.symbols) page.add(name, Ink::kCyan).line(": " + origin);
  for (const result::Invariant& invariant : tree.invariants)
    page.add("inferred for ", Ink::kFaint).line(describe(invariant, tree.subject.file));
}

void add_claims(Page& page, const result::Tree& tree) {
  add_quality(page, "exhaustive", "every run ends in one of these leaves", tree.not_exhaustive);
  add_quality(page, "precise", "every state of a leaf is reached by a run", tree.not_precise);
  if (!tree.assumptions.empty()) {
    page.line(fmt::format("assuming {}", fmt::join(tree.assumptions, "; ")), Ink::kFaint);
  }
}

/// What a leaf says of the end of a run, in the terms of a postcondition.
std::string effect_of(const result::Leaf& leaf) {
  const auto equation = [](const std::string& name, const std::string& value) {
    const bool is_loose = std::ranges::any_of(
        std::array{" if ", " and ", " or ", "not ", " in ", " is ", "==", "!=", "<", ">"},
        [&](const char* loose) { return value.find(loose) != std::string::npos; });
    return is_loose ? fmt::format("{} == ({})", name, value) : fmt::format("{} == {}", name, value);
  };
  switch (leaf.ending.outcome) {
    case result::Outcome::kReturn:
      return equation("_", leaf.ending.value);
    case result::Outcome::kException:
      return fmt::format("raises({})", leaf.ending.exception);
    case result::Outcome::kNormal: {
      std::vector<std::string> changes;
      for (const auto& [name, value] : leaf.store) {
        if (name != value) changes.push_back(equation(name + "'", value));
      }
      return changes.empty() ? "True" : fmt::format("{}", fmt::join(changes, " and "));
    }
    default:
      return "...";
  }
}

}  // namespace

std::string to_text(const result::Tree& tree, const Context& context) {
  Page page(context);
  page.line(heading_of(tree), Ink::kBold).gap();
  TreeDrawing(page, tree).draw();
  page.gap();
  if (tree.concolic) add_concolic_runs(page, tree);
  add_names(page, tree);
  if (tree.at) page.line(describe_marked_input(tree), Ink::kYellow);
  add_leaf_counts(page.gap(), tree);
  add_claims(page, tree);
  return page.take();
}

std::string to_summary(const result::Tree& tree, const Context& context) {
  Page page(context);
  page.line(heading_of(tree), Ink::kBold).gap();
  bool is_first = true;
  for (const result::Leaf& leaf : tree.leaves) {
    if (leaf.ending.outcome == result::Outcome::kHalt || leaf.feasible == false) continue;
    page.add(std::exchange(is_first, false) ? "   " : "or ", Ink::kFaint);
    if (leaf.condition != "True")
      page.add(fmt::format("({})", leaf.condition), Ink::kCyan).add(" and ", Ink::kFaint);
    page.line(effect_of(leaf), ink_of(leaf.ending.outcome));
  }
  if (is_first) page.line("   False");
  add_names(page.gap(), tree);
  add_claims(page, tree);
  return page.take();
}

}  // namespace everypath::report
