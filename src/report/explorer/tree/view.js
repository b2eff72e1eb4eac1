// A drawn tree: what is selected, folded, filtered and found in it.

const SMALLEST_OPENING_SCALE = 0.9;

class TreeView {
  tree = null;
  layout = { shown: [], rows: [], bounds: { left: 0, right: 0, bottom: 0 } };
  marks = { selected: null, path: new Set(), found: new Set(), lastStep: Infinity };
  trail = new Set(); // the longest path selected so far, which stepping down retraces

  keys = {
    ArrowUp: () => this.step(this.marks.selected?.parent),
    ArrowDown: () => this.stepDown(),
    ArrowLeft: () => this.stepAcross(-1),
    ArrowRight: () => this.stepAcross(1),
    Home: () => this.step(this.layout.shown[0]),
    PageUp: () => this.growth.move(-1),
    PageDown: () => this.growth.move(1),
    ",": () => this.growth.move(-1),
    ".": () => this.growth.move(1),
    " ": () => this.toggleFold(this.marks.selected),
    "/": () => byId("search").select(),
    "+": () => this.viewport.zoom(1.25),
    "-": () => this.viewport.zoom(0.8),
    a: () => this.unfoldAll(),
    f: () => this.viewport.fit(this.layout.bounds),
    g: () => this.growth.toggle(),
    n: ({ shiftKey }) => this.selectFailure(shiftKey ? -1 : 1),
  };

  constructor(source) {
    this.source = source;
    this.painter = new Painter(byId("tree"));
    this.growth = new Growth((step) => this.growTo(step));
    this.viewport = new Viewport(byId("tree"), {
      changed: () => this.repaint(),
      clicked: (point) => this.select(this.vertexAt(point) ?? this.marks.selected, false),
      doubleClicked: (point) => this.toggleFold(this.vertexAt(point)),
    });
    const buttons = { "zoom-in": "+", "zoom-out": "-", unfold: "a", fit: "f", "next-failure": "n" };
    for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", this.keys[key]);
    byId("search").addEventListener("input", () => this.search());
    byId("search").addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.selectAmong([...this.marks.found], shiftKey ? -1 : 1);
      if (key === "Escape") byId("tree").focus();
    });
  }

  /** `route` may name the `node` to select, and the `step` to which the tree has grown. */
  open(tree, route, notices) {
    this.tree = tree;
    this.showOutcomes();
    fill(byId("qualities"), qualityBadges(tree.data));
    fill(byId("tree-notices"), notices, markedInputNotice(tree));
    this.runButtons = tree.data.mode === "concolic" ? runButtons(tree, (leaf) => this.select(leaf)) : [];
    fill(byId("runs"), section("Runs, in order", this.runButtons)).hidden = this.runButtons.length === 0;
    this.growth.open(tree.vertices.length, Number(route.step));
    this.marks.lastStep = this.growth.step ?? Infinity;
    this.layout = layOut(tree);
    this.viewport.measure();
    this.viewport.fit(this.layout.bounds, SMALLEST_OPENING_SCALE);
    this.search();
    this.select(tree.vertices[Number(route.node)] ?? tree.inOrder[this.growth.step - 1] ??
      tree.leaves.find((leaf) => leaf.data.concrete_store) ?? tree.vertices[0]);
  }

  readTheme() {
    this.painter.readTheme();
    this.repaint();
  }

  /** Paints once in the next frame, however often it is asked to. */
  repaint() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.boxesDrawn = this.painter.paint(this.layout.rows, this.viewport, this.marks);
    });
  }

  /** Lays the tree out again, keeping `anchor` where it is on the screen. */
  rearrange(anchor) {
    const before = anchor?.shown && { x: anchor.x, y: anchor.y };
    this.layout = layOut(this.tree);
    if (before && anchor.shown) this.viewport.pan(before.x - anchor.x, before.y - anchor.y);
    this.repaint();
  }

  hasGrown(vertex) {
    return vertex.step <= this.marks.lastStep;
  }

  vertexAt({ x, y }) {
    return this.layout.shown.find((vertex) => this.hasGrown(vertex) &&
      Math.abs(x - vertex.x) <= BOX.width / 2 && y >= vertex.y && y <= vertex.y + BOX.height);
  }

  /** Undoes the filter, the folds and the growth that hide a vertex. */
  uncover(vertex) {
    if (!this.hasGrown(vertex)) this.growth.set((this.marks.lastStep = vertex.step));
    if (vertex.shown) return;
    if (!vertex.kept) {
      this.tree.hiddenKinds.clear();
      this.tree.applyFilterAndFolds();
      this.showOutcomes();
    }
    for (const ancestor of vertex.path.slice(1).reverse()) {
      if (!ancestor.folded) continue;
      ancestor.folded = false;
      for (const child of ancestor.children) child.folded ||= isLarge([child]);
    }
    this.rearrange();
  }

  select(vertex, reveal = true) {
    const path = vertex?.path ?? [];
    if (vertex) this.uncover(vertex);
    Object.assign(this.marks, { selected: vertex, path: new Set(path) });
    if (!this.trail.has(vertex)) this.trail = this.marks.path;
    fill(byId("details"), vertex ? vertexDetails(vertex) : element("p", "faint", "There is no path to show."),
      treeDetails(this.tree.data));
    this.runButtons.forEach((each, index) => each.setAttribute("aria-current", this.tree.runs[index] === vertex));
    this.source.select(vertex ?? {}, path);
    if (vertex && reveal) this.viewport.reveal(vertex);
    amendRoute({ node: vertex?.id, step: this.growth.step });
    this.repaint();
  }

  step(vertex) {
    if (vertex) this.select(vertex);
  }

  stepDown() {
    const { children = [], mergesInto } = this.marks.selected ?? {};
    const kept = children.filter((child) => child.kept);
    this.step(kept.find((child) => this.trail.has(child)) ?? kept[0] ?? mergesInto);
  }

  stepAcross(direction) {
    const row = this.layout.rows[this.marks.selected?.depth]?.filter((vertex) => this.hasGrown(vertex)) ?? [];
    this.step(row[row.indexOf(this.marks.selected) + direction]);
  }

  growTo(step) {
    this.marks.lastStep = step ?? Infinity;
    this.viewport.measure();
    this.select(step ? this.tree.inOrder[step - 1] : this.marks.selected);
  }

  toggleFold(vertex) {
    if (!vertex?.children.length) return;
    vertex.folded = !vertex.folded;
    if (!vertex.folded) foldIfLarge([vertex]);
    this.rearrange(vertex);
    this.select(vertex, false);
  }

  unfoldAll() {
    for (const vertex of this.tree.vertices) vertex.folded = false;
    this.rearrange();
    this.viewport.fit(this.layout.bounds);
  }

  showOutcomes() {
    const counts = this.tree.leafCounts();
    fill(byId("outcomes"), counts.map(([kind, count]) => {
      const chip = button(`badge ${LEAF_TINTS[kind]}`, () => this.toggleKind(kind, chip), `${count} ${kind}`);
      chip.setAttribute("aria-pressed", !this.tree.hiddenKinds.has(kind));
      chip.title = "Show or hide these paths";
      return chip;
    }));
    byId("next-failure").hidden = !counts.some(([kind]) => kind === "failure");
  }

  toggleKind(kind, chip) {
    const hidden = this.tree.hiddenKinds;
    if (!hidden.delete(kind)) hidden.add(kind);
    chip.setAttribute("aria-pressed", !hidden.has(kind));
    this.rearrange();
    this.viewport.fit(this.layout.bounds, SMALLEST_OPENING_SCALE);
    this.search();
    this.select(this.marks.selected?.path.find((vertex) => vertex.shown) ?? this.layout.shown[0]);
  }

  setFound(wanted) {
    this.marks.found = new Set(this.tree.vertices.filter((vertex) => vertex.kept && wanted(vertex)));
    this.repaint();
  }

  search() {
    const text = byId("search").value.trim().toLowerCase();
    const isInFoldLabel = (vertex) => vertex.folded && foldLabel(vertex).includes(text);
    this.setFound((vertex) => text && (vertex.contains(text) || isInFoldLabel(vertex)));
    fill(byId("matches"), text && `${this.marks.found.size} found`);
  }

  selectAmong(vertices, direction) {
    const next = neighbourIn(vertices, this.marks.selected, direction);
    this.step(next);
    fill(byId("matches"), next && `${vertices.indexOf(next) + 1} of ${vertices.length}`);
  }

  selectFailure(direction) {
    this.selectAmong(this.tree.leaves.filter((leaf) => leaf.kind === "failure"), direction);
  }

  selectLine(file, line) {
    const isThere = (vertex) => vertex.file === file && vertex.line === line;
    this.setFound((vertex) => isThere(vertex) && !(vertex.kind && vertex.parent && isThere(vertex.parent)));
    this.selectAmong([...this.marks.found], 1);
  }
}
