// The tree of one function. Parents come before their children in `vertices`, so that no walk
// needs recursion, however deep the tree.

const OUTCOME_TINTS = {
  return: "blue",
  normal: "blue",
  halt: "blue",
  exception: "red",
  infeasible: "green",
  cut: "grey",
  unsupported: "grey",
};

const LABEL_COLUMNS = 32;

/** A condition on at most two lines, broken before an "and" or "or" if possible. */
function labelLines(text) {
  if (text.length <= LABEL_COLUMNS) return text ? [text] : [];
  const last = (word) => text.lastIndexOf(word, LABEL_COLUMNS);
  const split = [last(" and "), last(" or "), last(" "), LABEL_COLUMNS].find((at) => at > 0);
  return [text.slice(0, split), text.slice(split).trimStart()];
}

/** A node or a leaf of the report. */
class Vertex {
  constructor(data, parent) {
    this.data = data;
    this.parent = parent ?? null;
    this.children = [];
    this.outcome = data.outcome ?? null;
    this.file = data.file ?? parent?.file;
    this.line = this.outcome ? parent?.line : data.line;
    this.witness = data.witness;
    this.leafCount = this.outcome ? 1 : 0;
    this.branchLines = labelLines(data.branch ?? "");
    this.folded = false;
    parent?.children.push(this);
  }

  get title() {
    const { statement, value, exception } = this.data;
    if (this.outcome === "exception") return `raise ${exception}`;
    if (this.outcome === "normal") return "normal end";
    return statement ?? `${this.outcome} ${value ?? ""}`.trim();
  }

  /** Whether the step into this vertex gave the variable a new value. */
  hasChanged(name) {
    const before = this.parent?.data.store ?? {};
    return this.data.store[name] !== (Object.hasOwn(before, name) ? before[name] : name);
  }

  get subtitle() {
    if (this.outcome && this.witness) return assignments(this.witness);
    if (this.outcome) return this.data.message ?? "";
    const changes = Object.entries(this.data.store).filter(([name]) => this.hasChanged(name));
    return assignments(Object.fromEntries(changes), " = ");
  }

  /** This vertex and its ancestors. */
  get path() {
    const path = [];
    for (let vertex = this; vertex; vertex = vertex.parent) path.push(vertex);
    return path;
  }

  contains(lowerCaseText) {
    const { condition, store, message } = this.data;
    this.searchText ??= [this.title, condition, assignments(store, " = "), message ?? ""]
      .join("\n")
      .toLowerCase();
    return this.searchText.includes(lowerCaseText);
  }
}

const MOST_PATHS_UNFOLDED = 16;
const BRANCHES_BEFORE_FOLDS = 4;

const isLarge = (vertices) => vertices.reduce((sum, { leafCount }) => sum + leafCount, 0) > MOST_PATHS_UNFOLDED;

/** Leaves only the first few branches of a large tree open. */
function foldIfLarge(roots) {
  if (!isLarge(roots)) return;
  let row = roots;
  while (row.length > 0 && row.length < BRANCHES_BEFORE_FOLDS) {
    row = row.flatMap((vertex) => vertex.children).filter((vertex) => vertex.leafCount > 1);
  }
  for (const vertex of row) vertex.folded = true;
}

class Tree {
  constructor(data) {
    this.data = data;
    this.vertices = [];
    this.hiddenOutcomes = new Set();
    for (const node of data.nodes) this.vertices.push(new Vertex(node, this.vertices[node.parent]));
    this.leaves = data.leaves.map((leaf) => new Vertex(leaf, this.vertices[leaf.node]));
    this.vertices = this.vertices.concat(this.leaves);
    for (const { parent, witness, leafCount } of this.bottomUp()) {
      if (!parent) continue;
      parent.leafCount += leafCount;
      if (witness && !parent.data.witness) parent.witness = witness;
    }
  }

  *bottomUp() {
    for (let index = this.vertices.length - 1; index >= 0; index--) yield this.vertices[index];
  }

  /** Sets `kept`, where the filter leaves a path through a vertex, and `shown`, where no fold hides it. */
  applyFilterAndFolds() {
    for (const vertex of this.bottomUp()) {
      vertex.kept = vertex.children.length
        ? vertex.children.some((child) => child.kept)
        : !this.hiddenOutcomes.has(vertex.outcome);
    }
    for (const vertex of this.vertices) {
      const { parent } = vertex;
      vertex.shown = vertex.kept && (!parent || (parent.shown && !parent.folded));
    }
  }

  outcomeCounts() {
    const counts = new Map(Object.keys(OUTCOME_TINTS).map((outcome) => [outcome, 0]));
    for (const { outcome } of this.leaves) counts.set(outcome, counts.get(outcome) + 1);
    return [...counts].filter(([, count]) => count > 0);
  }
}
