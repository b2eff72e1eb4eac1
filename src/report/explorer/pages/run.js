// A failing run, drawn as a path of its steps. The selected one shows all its variables.

class RunView {
  steps = [];
  rows = [];

  keys = {
    ArrowUp: () => this.select(this.selected - 1),
    ArrowDown: () => this.select(this.selected + 1),
    Home: () => this.select(0),
    End: () => this.select(this.steps.length - 1),
  };

  constructor(source) {
    this.source = source;
    byId("steps").addEventListener("click", ({ target }) => {
      const index = this.rows.indexOf(target.closest(".step"));
      if (index >= 0 && getSelection().isCollapsed) this.select(index);
    });
  }

  /** It opens at the failure, which is the last step, unless `route` names a `step`. */
  open(finding, recorded, route) {
    const failure = { file: finding.file, line: finding.line, failure: findingTitle(finding) };
    const latest = new Map(); // the store of each function at its last step
    this.steps = [...recorded, failure];
    this.rows = recorded.map((step, index) => {
      const key = `${step.file}::${step.function}`;
      const before = latest.get(key) ?? {};
      step.changed = Object.keys(step.store).filter((name) => before[name] !== step.store[name]);
      latest.set(key, step.store);
      return this.rowOf(step, recorded[index - 1]);
    });
    this.rows.push(element("li", "step failure", this.statementOf(failure, failure.failure)));
    const lack = finding.inputs ? "The steps of this run were not recorded." : "No failing run is known.";
    fill(byId("steps"), recorded.length === 0 && element("li", "faint", lack), this.rows);
    byId("steps").scrollTop = 0;
    this.selected = -1;
    this.select(this.steps[route.step - 1] ? route.step - 1 : this.steps.length - 1);
  }

  statementOf({ line }, text) {
    return element("div", "statement", element("span", "line-number", `${line}`), code(text));
  }

  /** A statement, under what has happened since the one before. */
  rowOf(step, previous) {
    const skipped = previous ? step.number - previous.number - 1 : 0;
    const hasMoved = step.function !== previous?.function || step.file !== previous?.file;
    return element("li", "step",
      skipped > 0 && element("div", "skipped faint", `${counted(skipped, "step")} left out`),
      step.written_branch && element("div", "since", code(step.written_branch, "condition")),
      hasMoved && element("div", "since frame", "in ", code(step.function),
        step.file !== (previous ?? step).file && element("span", "faint", ` ${step.file}`)),
      step.changed.length > 0 && element("div", "since values",
        step.changed.map((name) => code([element("b", "", name), ` = ${step.store[name]}`]))),
      this.statementOf(step, step.statement));
  }

  select(index) {
    const [step, row] = [this.steps[index], this.rows[index]];
    if (!step || index === this.selected) return;
    this.rows[this.selected]?.removeAttribute("aria-current");
    this.rows[this.selected]?.querySelector(".store")?.remove();
    this.selected = index;
    row.setAttribute("aria-current", "step");
    if (Object.keys(step.store ?? {}).length > 0) row.append(storeTable(step.store, (name) => step.changed.includes(name)));
    scrollWithin(byId("steps"), row);
    this.source.select(step, this.steps.slice(0, index + 1));
    amendRoute({ step: step.failure ? null : index + 1 });
  }

  selectLine(file, line) {
    const there = this.steps.filter((step) => step.file === file && step.line === line);
    this.select(this.steps.indexOf(neighbourIn(there, this.steps[this.selected], 1)));
  }
}
