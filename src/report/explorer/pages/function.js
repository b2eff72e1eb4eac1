// One function: its verdict, its source, and either a failing run or its tree.

const NO_TREE = { nodes: [], leaves: [], preserved: [], symbols: {}, invariants: [], assumptions: [], not_precise: [],
  not_exhaustive: ["it was left out to keep the report small; `everypath explore` draws it"] };

class FunctionPage {
  element = byId("function");

  constructor(report) {
    this.report = report;
    this.source = new SourcePane(report, (file, line) => this.view.selectLine(file, line));
    this.runView = new RunView(this.source);
    this.treeView = new TreeView(this.source);
  }

  get keys() {
    const follow = (id) => () => byId(id)?.click();
    const tabs = [...byId("tabs").children];
    return {
      ...this.view.keys,
      "[": follow("previous-function"),
      "]": follow("next-function"),
      c: () => [...byId("verdict").querySelectorAll(".copy")].at(-1)?.click(),
      t: () => neighbourIn(tabs, byId("tabs").querySelector("[aria-current]"), 1)?.click(),
    };
  }

  /** Unpacks what `route` needs. Gives a function that shows it, or null if there is no such function. */
  async prepare(route) {
    const subject = this.report.check ? this.report.byTarget.get(route.function) : this.report.subjects[0];
    if (!subject) return null;
    const finding = route.view === "tree" ? null : (subject.findings[route.finding - 1] ?? subject.findings[0]);
    const steps = finding && await subject.stepsOf(finding);
    const tree = !finding && (await subject.tree() ?? new Tree(NO_TREE, null));
    await this.source.prepare([subject, ...subject.findings, ...(steps || tree.vertices)]);
    return () => {
      this.showVerdict(subject, finding, tree);
      this.showTabs(subject, finding);
      byId("run-view").hidden = !finding;
      byId("tree-view").hidden = Boolean(finding);
      if (finding) this.showRun(subject, finding, steps, route);
      else this.showTree(subject, tree, route);
      return this.heading(subject);
    };
  }

  showRun(subject, finding, steps, route) {
    this.view = this.runView;
    this.source.open(subject, steps, subject.findings);
    this.runView.open(finding, steps, route);
  }

  showTree(subject, tree, route) {
    const failures = tree.leaves.filter((leaf) => leaf.kind === "failure");
    const notices = subject.findings.map((finding, index) =>
      finding.inputs && !failures.some((leaf) => endsAs(leaf.data, finding)) && banner("red",
        "No leaf here shows the failure at ", code(placeText(finding)), ": a tree is bounded, and checks no contracts. ",
        link({ ...subject.route, finding: index + 1 }, "", "See its run")));
    this.view = this.treeView;
    this.source.open(subject, tree.vertices, subject.isChecked ? subject.findings : failures);
    this.treeView.open(tree, route, notices);
  }

  showVerdict(subject, finding, tree) {
    const { report } = this;
    const signature = tree?.data?.inputs ? `(${assignments(tree.data.inputs, ": ")})` : "";
    fill(byId("verdict"),
      element("div", "title", subject.isChecked && statusBadge(subject), element("h1", "mono", subject.function,
        element("span", "faint", signature))),
      subject.isChecked && [
        !finding && (subject.findings.length > 0 ? subject.findings.map(findingTitle) : [explanationOf(subject)])
          .map((text) => element("p", "", text)),
        finding && findingCard(report, finding),
        subject.invariants.map((each) =>
          element("p", "", placeLink(report, each), " ", code(invariantText(each), "condition"))),
        subject.warnings.map((each) => banner("amber", placeLink(report, each), ` ${each.message}`)),
        subject.assumptions.length > 0 && element("p", "faint", `Assuming ${subject.assumptions.join("; ")}`),
      ]).scrollTop = 0;
  }

  showTabs(subject, finding) {
    const tab = (route, isOpen, ...text) => {
      const made = link({ ...subject.route, ...route }, "", text);
      if (isOpen) made.setAttribute("aria-current", "page");
      return made;
    };
    const tabs = subject.findings.map((each, index) => tab({ finding: index + 1 }, each === finding,
      element("span", "tinted red", "✕ "), `${each.exception ?? each.kind}, line ${each.line}`));
    fill(byId("tabs"), tabs.length > 0 && [tabs, tab({ view: "tree" }, !finding, "Tree of paths")]).hidden = tabs.length === 0;
  }

  heading(subject) {
    const { subjects, check } = this.report;
    const neighbour = (id, offset, sign) => {
      const other = subjects[subjects.indexOf(subject) + offset];
      if (!other) return null;
      const made = Object.assign(link(other.route, "button", sign), { id, title: other.target });
      made.setAttribute("aria-label", `${offset < 0 ? "Previous" : "Next"} function`);
      return made;
    };
    return {
      title: subject.function,
      crumbs: check ? link({ file: subject.file, line: subject.line }, "", subject.file) : subject.file,
      neighbours: [neighbour("previous-function", -1, "‹"), neighbour("next-function", 1, "›")],
    };
  }
}
