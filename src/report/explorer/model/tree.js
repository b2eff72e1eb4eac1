// The tree of one function. Parents come before their children in `vertices`, so that no walk
// needs recursion, however deep the tree.

/** The kinds of leaf: the outcomes of the JSON, with failures apart from other exceptions. */
const LEAF_TINTS = {
  failure: "red",
  raise: "amber",
  return: "blue",
  normal: "blue",
  halt: "blue",
  preserved: "green",
  infeasible: "green",
  cut: "grey",
  unsupported: "grey",
};

/** A node or a leaf of the report. `kind` is null for a node. */
class Vertex {
  children = [];
  folded = false;

  constructor(data, parent, kind = null) {
    Object.assign(this, { data, kind, parent: parent ?? null });
    const place = this.hasOwnPlace() ? data : parent;
    Object.assign(this, { file: place?.file, line: place?.line, witness: data.witness });
    this.depth = (parent?.depth ?? -1) + 1;
    parent?.children.push(this);
  }

  /** A path can end elsewhere than at its last statement, as after a call or a `finally`. */
  hasOwnPlace() {
    const { file, line } = this.data;
    if (!file || !line) return false;
    if (this.kind !== "return" && this.kind !== "normal") return true;
    // Running off the end of the code has no line.
    return this.path.some((above) => above.file === file && above.line === line);
  }

  /** The value that it returns, as its language writes it. */
  written(value) {
    return value === "None" && this.file?.endsWith(".simpl") ? "unit" : value;
  }

  get title() {
    const { statement, value, exception } = this.data;
    if (exception) return `raise ${exception}`;
    if (this.kind === "normal") return "normal end";
    return statement ?? `${this.kind} ${this.written(value) ?? ""}`.trim();
  }

  /** Whether the step into this vertex gave the variable a new value. */
  hasChanged(name) {
    const before = this.parent?.data.store ?? {};
    return this.data.store[name] !== (Object.hasOwn(before, name) ? before[name] : name);
  }

  get subtitle() {
    if (this.kind) return (this.witness && withoutImports(assignments(this.witness))) || (this.data.message ?? "");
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
    const { condition, branch, written_branch, store, message } = this.data;
    this.searchText ??= [
      `${this.line} ${this.title}`, this.subtitle, this.tag, written_branch, branch, condition,
      assignments(store, " = "), message,
    ].join("\n").toLowerCase();
    return this.searchText.includes(lowerCaseText);
  }
}

const MOST_PATHS_UNFOLDED = 16;
const BRANCHES_BEFORE_FOLDS = 4;

const isLarge = (vertices) => vertices.reduce((sum, { paths }) => sum + paths, 0) > MOST_PATHS_UNFOLDED;

/** Leaves only the first few branches of a large tree open. */
function foldIfLarge(roots) {
  if (!isLarge(roots)) return;
  let row = roots;
  while (row.length > 0 && row.length < BRANCHES_BEFORE_FOLDS) {
    row = row.flatMap((vertex) => vertex.children).filter((vertex) => vertex.paths > 1);
  }
  for (const vertex of row) vertex.folded = true;
}

const endsAs = (leaf, finding) =>
  leaf.file === finding.file && leaf.line === finding.line && leaf.exception === finding.exception;

/** With `findings`, they say what fails: `check` replays and weighs what a tree only shows. */
function kindOfLeaf(leaf, findings) {
  if (leaf.outcome !== "exception") return leaf.outcome;
  return leaf.failure && (findings?.some((finding) => endsAs(leaf, finding)) ?? true) ? "failure" : "raise";
}

class Tree {
  vertices = [];
  hiddenKinds = new Set();

  constructor(data, findings) {
    this.data = data;
    for (const node of data.nodes) this.addNode(node);
    const leafOf = (leaf, kind) => new Vertex(leaf, this.vertices[leaf.node], kind);
    this.runs = data.leaves.map((leaf) => leafOf(leaf, kindOfLeaf(leaf, findings)));
    this.leaves = this.runs.concat(data.preserved.map((leaf) => leafOf(leaf, "preserved")));
    this.vertices = this.vertices.concat(this.leaves);
    this.roots = this.vertices.filter((vertex) => !vertex.parent);
    this.vertices.forEach((vertex, id) => (vertex.id = id));
    this.numberSteps();
    for (const { parent, witness } of this.bottomUp()) {
      if (parent && witness && !parent.data.witness) parent.witness = witness;
    }
    if (data.at) {
      for (const vertex of this.vertices) if (vertex.data.concrete_store) vertex.witness = data.at;
    }
    this.applyFilterAndFolds();
    foldIfLarge(this.roots);
  }

  /** A merged node hangs below the deepest of the nodes that lead to it. */
  addNode(node) {
    const above = [node.parent, ...node.merged_from].map((id) => this.vertices[id]);
    const [parent, ...others] = above.sort((a, b) => b.depth - a.depth);
    const vertex = new Vertex(node, parent);
    for (const other of others) other.mergesInto = vertex;
    this.vertices.push(vertex);
  }

  /** Lists the vertices as the search came to them, and tags each with what the tree says of that. */
  numberSteps() {
    const moment = (vertex) => (vertex.kind ? vertex.data.nodes_before - 0.5 : vertex.id);
    this.inOrder = this.vertices.toSorted((a, b) => moment(a) - moment(b));
    this.inOrder.forEach((vertex, index) => {
      vertex.step = index + 1;
      if (this.data.search && !vertex.kind) vertex.tag = `#${vertex.id + 1}`;
      if (vertex.data.merged_from?.length) vertex.tag = "merged";
    });
    if (this.data.mode === "concolic") this.runs.forEach((leaf, index) => (leaf.tag = `run ${index + 1}`));
  }

  *bottomUp() {
    for (let index = this.vertices.length - 1; index >= 0; index--) yield this.vertices[index];
  }

  /**
   * Counts the `paths` and `failures` that the filter leaves below each vertex. Sets `kept`, where
   * there are any, and `shown`, where no fold hides it either.
   */
  applyFilterAndFolds() {
    for (const vertex of this.bottomUp()) {
      const isLeft = Boolean(vertex.kind) && !this.hiddenKinds.has(vertex.kind);
      const sum = (count) => vertex.children.reduce((total, child) => total + child[count], 0);
      vertex.paths = sum("paths") + isLeft;
      vertex.failures = sum("failures") + (isLeft && vertex.kind === "failure");
      vertex.kept = isLeft || vertex.children.some((child) => child.kept) ||
        (vertex.mergesInto?.kept ?? (!vertex.kind && this.hiddenKinds.size === 0));
    }
    for (const vertex of this.vertices) {
      const { parent } = vertex;
      vertex.shown = vertex.kept && (!parent || (parent.shown && !parent.folded));
    }
  }

  leafCounts() {
    const counts = new Map(Object.keys(LEAF_TINTS).map((kind) => [kind, 0]));
    for (const { kind } of this.leaves) counts.set(kind, counts.get(kind) + 1);
    return [...counts].filter(([, count]) => count > 0);
  }
}
