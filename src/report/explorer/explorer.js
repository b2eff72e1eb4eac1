// Holds what is open and selected, and connects the panes.

const SMALLEST_OPENING_SCALE = 0.62;

class Explorer {
  tree = null;
  layout = { shown: [], rows: [], bounds: { left: 0, right: 0, bottom: 0 } };
  marks = { selected: null, path: new Set(), found: new Set() };
  trail = new Set(); // the longest path selected so far, which stepping down retraces

  constructor(report) {
    this.report = report;
    this.painter = new Painter(byId("tree"));
    this.source = new SourcePane(report.sources, (file, line) => this.selectLine(file, line));
    showFunctions(report, (index) => this.open(index));
    this.viewport = new Viewport(byId("tree"), {
      changed: () => this.repaint(),
      clicked: (point) => this.select(this.vertexAt(point) ?? this.marks.selected, false),
      doubleClicked: (point) => this.toggleFold(this.vertexAt(point)),
    });
    this.setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
    byId("theme").addEventListener("click", () => this.setTheme(!this.isDark));
    if (report.trees.length === 0) return;
    this.listen();
    this.open(Math.max(report.results.findIndex((result) => result.findings.length > 0), 0));
  }

  listen() {
    const keys = {
      ArrowUp: () => this.step(this.marks.selected?.parent),
      ArrowDown: () => this.stepDown(),
      ArrowLeft: () => this.stepAcross(-1),
      ArrowRight: () => this.stepAcross(1),
      Home: () => this.step(this.layout.shown[0]),
      " ": () => this.toggleFold(this.marks.selected),
      "/": () => byId("search").select(),
      "+": () => this.viewport.zoom(1.25),
      "-": () => this.viewport.zoom(0.8),
      a: () => this.unfoldAll(),
      f: () => this.viewport.fit(this.layout.bounds),
    };
    document.addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      const isTyping = event.target.matches("input") || (event.key === " " && event.target.matches("button"));
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
    byId("zoom-in").addEventListener("click", keys["+"]);
    byId("zoom-out").addEventListener("click", keys["-"]);
    byId("unfold").addEventListener("click", keys.a);
    byId("fit").addEventListener("click", keys.f);
    byId("search").addEventListener("input", () => this.search());
    byId("search").addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.selectFound(shiftKey ? -1 : 1);
      if (key === "Escape") byId("tree").focus();
    });
  }

  setTheme(isDark) {
    this.isDark = isDark;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    this.painter.readTheme();
    this.repaint();
  }

  open(index) {
    const result = this.report.results[index];
    this.tree = new Tree(this.report.trees[index]);
    markOpenFunction(index);
    showHeading(this.tree.data);
    showVerdict(result, (finding) => this.selectFinding(finding));
    showOutcomes(this.tree, (outcome) => this.toggleOutcome(outcome));
    this.source.open(this.tree, result);
    foldIfLarge(this.tree.vertices.filter((vertex) => !vertex.parent));
    this.layout = layOut(this.tree);
    this.viewport.measure();
    this.viewport.fit(this.layout.bounds, SMALLEST_OPENING_SCALE);
    this.search();
    this.select(this.tree.leaves.find((leaf) => leaf.data.concrete_store) ?? this.tree.vertices[0]);
    if (result?.findings.length) this.selectFinding(result.findings[0]);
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

  vertexAt({ x, y }) {
    return this.layout.shown.find((vertex) =>
      Math.abs(x - vertex.x) <= BOX.width / 2 && y >= vertex.y && y <= vertex.y + BOX.height);
  }

  select(vertex, reveal = true) {
    const path = vertex?.path ?? [];
    if (vertex && !vertex.shown) {
      for (const ancestor of path.slice(1).reverse()) {
        if (!ancestor.folded) continue;
        ancestor.folded = false;
        for (const child of ancestor.children) child.folded ||= isLarge([child]);
      }
      this.rearrange();
    }
    Object.assign(this.marks, { selected: vertex, path: new Set(path) });
    if (!this.trail.has(vertex)) this.trail = this.marks.path;
    showDetails(vertex, this.tree.data);
    this.source.select(vertex ?? {}, path);
    if (vertex && reveal) this.viewport.reveal(vertex);
    this.repaint();
  }

  step(vertex) {
    if (vertex) this.select(vertex);
  }

  stepDown() {
    const children = this.marks.selected?.children.filter((child) => child.kept) ?? [];
    this.step(children.find((child) => this.trail.has(child)) ?? children[0]);
  }

  stepAcross(direction) {
    const row = this.layout.rows[this.marks.selected?.depth] ?? [];
    this.step(row[row.indexOf(this.marks.selected) + direction]);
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

  toggleOutcome(outcome) {
    const hidden = this.tree.hiddenOutcomes;
    if (!hidden.delete(outcome)) hidden.add(outcome);
    showOutcomes(this.tree, (other) => this.toggleOutcome(other));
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
    this.setFound((vertex) => text && vertex.contains(text));
    fill(byId("matches"), text && `${this.marks.found.size} found`);
  }

  /** Goes to the next or previous of the vertices that a search or a click on a line has found. */
  selectFound(direction) {
    const found = [...this.marks.found];
    if (found.length === 0) return;
    const current = found.indexOf(this.marks.selected);
    const next = (Math.max(current, direction > 0 ? -1 : 0) + direction + found.length) % found.length;
    this.select(found[next]);
    fill(byId("matches"), `${next + 1} of ${found.length}`);
  }

  selectLine(file, line) {
    this.setFound((vertex) => !vertex.outcome && vertex.file === file && vertex.line === line);
    fill(byId("matches"));
    this.selectFound(1);
  }

  /** The tree is smaller than what `check` searched, so it may lack the finding's path. */
  selectFinding(finding) {
    const leaves = this.tree.leaves.filter(({ kept, data }) =>
      kept && data.line === finding.line && data.exception === finding.exception);
    const inputs = assignments(finding.inputs ?? {});
    const leaf = leaves.find(({ witness }) => witness && assignments(witness) === inputs) ?? leaves[0];
    if (leaf) this.select(leaf);
    this.source.select(finding, leaf?.path ?? []);
  }
}

const explorer = new Explorer(JSON.parse(byId("data").textContent));
