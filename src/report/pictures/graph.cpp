#include "report/pictures/graph.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "report/phrases.h"
#include "report/pictures/outline.h"
#include "report/printable.h"
#include "support/ranges.h"
#include "support/subprocess.h"

namespace everypath::report {
namespace {

constexpr std::size_t kBoxColumns = 52;
constexpr std::size_t kEdgeColumns = 28;
constexpr std::size_t kLinesPerText = 12;
constexpr std::size_t kMostBoxesLaidOut = 5000;  // `dot` needs minutes for more

constexpr std::string_view kTextColor = "#1f2937";
constexpr std::string_view kFaintColor = "#6b7280";
constexpr std::string_view kConditionColor = "#6d28d9";
constexpr std::string_view kMarkColor = "#d97706";

struct BoxColors {
  std::string_view border;
  std::string_view fill;
};

BoxColors colors_of(const Vertex& vertex) {
  if (!vertex.leaf) return {"#9ca3af", "#ffffff"};
  if (is_preserved(*vertex.leaf)) return {"#16a34a", "#dcfce7"};
  switch (vertex.leaf->ending.outcome) {
    case result::Outcome::kException:
      return {"#dc2626", vertex.leaf->is_failure ? "#fee2e2" : "#ffffff"};
    case result::Outcome::kInfeasible:
      return {"#16a34a", "#dcfce7"};
    case result::Outcome::kCut:
    case result::Outcome::kUnsupported:
      return {"#6b7280", "#e5e7eb"};
    default:
      return {"#2563eb", "#dbeafe"};
  }
}

/// Graphviz reads backslash sequences such as \N even inside its HTML-like labels, and rejects a
/// lone "]" there.
std::string label_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\') {
      escaped += "\\\\";
    } else if (std::string_view("&<>\"]").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

/// The rows of an HTML-like label.
class Label {
 public:
  explicit Label(std::size_t columns) : columns_(columns) {}

  Label& add(std::string_view text, std::string_view color, bool bold = false) {
    std::vector<std::string> lines = wrapped(text, columns_);
    if (lines.size() > kLinesPerText) {
      lines.resize(kLinesPerText);
      lines.back() = "…";
    }
    for (const std::string& line : lines) {
      const std::string shown =
          (&line == &lines.front() ? "" : "&#160;&#160;") + label_escaped(line);
      rows_ += fmt::format(R"(<tr><td align="left"><font color="{}">{}</font></td></tr>)", color,
                           bold ? "<b>" + shown + "</b>" : shown);
    }
    return *this;
  }

  [[nodiscard]] std::string text() const {
    if (rows_.empty()) return "\"\"";
    return R"(<<table border="0" cellspacing="0" cellpadding="1">)" + rows_ + "</table>>";
  }

 private:
  std::size_t columns_;
  std::string rows_;
};

void add_store(Label& label, const Outline& outline, const Vertex& vertex) {
  const result::Bindings changes = outline.changes(vertex);
  for (const result::Binding& binding : vertex.store()) {
    if (binding.name == binding.text) continue;
    const bool changed = contains(changes, binding);
    label.add(binding.name + " = " + binding.text, changed ? kTextColor : kFaintColor);
  }
}

void add_title(Label& label, const result::Tree& tree, const Vertex& vertex) {
  if (const result::Node* node = vertex.node) {
    const std::string order = tree.search.empty() ? "" : fmt::format("#{}  ", vertex.number);
    if (vertex.is_merged()) label.add("merged", kConditionColor, true);
    label.add(fmt::format("{}{}: {}", order, node->line, node->statement), kTextColor, true);
    return;
  }
  const result::Leaf& leaf = *vertex.leaf;
  label.add(describe(leaf), colors_of(vertex).border, true);
  if (leaf.ending.outcome == result::Outcome::kException && !leaf.is_failure)
    label.add("(intended: no failure)", kFaintColor);
  if (!leaf.feasible) label.add("(feasibility undecided)", kMarkColor);
}

/// Whether a compact picture has the vertex in the box of its parent.
bool shares_box(const Outline& outline, const Vertex& vertex) {
  return vertex.node && vertex.parent && vertex.branch().empty() && !vertex.is_merged() &&
         outline.vertices[*vertex.parent].children.size() == 1;
}

/// The statements from `first` to the next fork, or else a leaf with its condition.
std::string compact_label(const result::Tree& tree, const Outline& outline, const Vertex& first) {
  Label label(kBoxColumns);
  for (const Vertex* vertex = &first;; vertex = &outline.vertices[vertex->children[0]]) {
    add_title(label, tree, *vertex);
    if (vertex->is_merged()) add_store(label, outline, *vertex);
    if (vertex->children.empty() || !shares_box(outline, outline.vertices[vertex->children[0]]))
      break;
  }
  if (first.leaf && !is_preserved(*first.leaf)) {
    if (first.condition() != "True") label.add(first.condition(), kConditionColor);
    if (first.leaf->ending.outcome == result::Outcome::kNormal) add_store(label, outline, first);
    if (!first.leaf->concrete_value.empty())
      label.add("value: " + first.leaf->concrete_value, kMarkColor);
  }
  return label.text();
}

std::string box_label(const result::Tree& tree, const Outline& outline, const Vertex& vertex) {
  Label label(kBoxColumns);
  add_title(label, tree, vertex);
  label.add("path: " + vertex.condition(), kConditionColor);
  add_store(label, outline, vertex);
  if (vertex.leaf && vertex.leaf->witness && !vertex.leaf->witness->empty()) {
    label.add("input: " + assignments(*vertex.leaf->witness), kFaintColor);
  }
  if (vertex.concrete_store() && !vertex.concrete_store()->empty()) {
    label.add("here: " + assignments(*vertex.concrete_store()), kMarkColor);
  }
  if (vertex.leaf && !vertex.leaf->concrete_value.empty()) {
    label.add("value: " + vertex.leaf->concrete_value, kMarkColor);
  }
  return label.text();
}

std::string caption_of(const result::Tree& tree) {
  Label label(2 * kBoxColumns);
  label.add(heading_of(tree), kTextColor, true);
  label.add(fmt::format("{}, {}exhaustive, {}precise", counted(tree.leaves.size(), "path"),
                        tree.exhaustive() ? "" : "not ", tree.precise() ? "" : "not "),
            kFaintColor);
  for (const auto& [name, origin] : tree.symbols)
    label.add(fmt::format("{}: {}", name, origin), kFaintColor);
  for (const result::Invariant& invariant : tree.invariants)
    label.add("inferred for " + describe(invariant, tree.subject.file), kFaintColor);
  if (tree.at) label.add(describe_marked_input(tree), kMarkColor);
  return label.add(" ", kFaintColor).text();  // leaves room above the root
}

std::string edge_label(const Vertex& vertex, bool is_compact) {
  const std::string written = vertex.written_branch();
  Label label(kEdgeColumns);
  label.add(written, kTextColor);
  if (!is_compact || written.empty()) label.add(vertex.branch(), kConditionColor);
  return label.text();
}

std::string laid_out(const result::Tree& tree, const Context& context, std::string_view name,
                     std::vector<std::string> command) {
  if (const std::size_t boxes = tree.nodes.size() + tree.leaves.size(); boxes > kMostBoxesLaidOut) {
    throw ReportError(fmt::format(
        "the tree has {} nodes, and {} is limited to {}: use --format html, or lower --unroll",
        boxes, name, kMostBoxesLaidOut));
  }
  if (context.color && name != "SVG")
    throw ReportError(fmt::format("a terminal cannot show {}: pass -o FILE", name));
  const auto layout = run_process(std::move(command), to_dot(tree, context));
  if (!layout) {
    throw ReportError(fmt::format(
        "{} needs Graphviz, and `dot` is not on the PATH: install it (apt install graphviz, brew "
        "install graphviz), or use --format html",
        name));
  }
  if (!layout->succeeded) {
    throw ReportError("Graphviz failed: " + layout->errors.substr(0, layout->errors.find('\n')));
  }
  return layout->output;
}

}  // namespace

std::string to_dot(const result::Tree& tree, const Context& context) {
  const bool is_compact = context.detail == Context::Detail::kCompact;
  std::string dot =
      fmt::format(R"(digraph tree {{
  graph [fontname="{0}", fontsize=12, labelloc=t, label={1}, ordering=out, nodesep=0.35, ranksep=0.3, pad=0.2];
  node [fontname="{0}", fontsize=10, shape=box, style="rounded,filled", margin="0.1,0.05", height=0.3];
  edge [fontname="{0}", fontsize=10, color="#9ca3af", arrowsize=0.6];
)",
                  "DejaVu Sans Mono,Menlo,monospace", is_compact ? "\"\"" : caption_of(tree));
  const Outline outline(tree);
  std::vector<std::size_t> box_of(outline.vertices.size());
  for (std::size_t index = 0; index < outline.vertices.size(); ++index) {
    const Vertex& vertex = outline.vertices[index];
    box_of[index] = is_compact && shares_box(outline, vertex) ? box_of[*vertex.parent] : index;
    if (box_of[index] != index) continue;
    const bool marked = vertex.concrete_store().has_value();
    const BoxColors colors = colors_of(vertex);
    dot += fmt::format(
        "  n{} [color=\"{}\", fillcolor=\"{}\", penwidth={}, label={}];\n", index,
        marked ? kMarkColor : colors.border, colors.fill, marked ? 2.5 : 1,
        is_compact ? compact_label(tree, outline, vertex) : box_label(tree, outline, vertex));
    if (!vertex.parent) continue;
    dot += fmt::format("  n{} -> n{} [{}label={}];\n", box_of[*vertex.parent], index,
                       marked ? fmt::format("color=\"{}\", penwidth=2.5, ", kMarkColor) : "",
                       edge_label(vertex, is_compact));
    if (!vertex.node) continue;
    for (const std::size_t other : vertex.node->merged_from)
      dot += fmt::format("  n{} -> n{};\n", box_of[other], index);
  }
  return dot + "}\n";
}

std::string to_svg(const result::Tree& tree, const Context& context) {
  return laid_out(tree, context, "SVG", {"dot", "-Tsvg"});
}

std::string to_png(const result::Tree& tree, const Context& context) {
  // Sharp on a slide, and scaled down where a side would pass 40 inches.
  return laid_out(tree, context, "PNG", {"dot", "-Tpng", "-Gdpi=192", "-Gsize=40,40"});
}

std::string to_pdf(const result::Tree& tree, const Context& context) {
  // Readers refuse a larger page.
  return laid_out(tree, context, "PDF", {"dot", "-Tpdf", "-Gsize=199,199"});
}

}  // namespace everypath::report
