// The source beside a run or a tree: one file at a time, following the selection.

class SourcePane {
  file = null;
  lines = [];
  texts = new Map();

  /** `lineChosen(file, line)` hears of a click, and of the arrow keys. */
  constructor(report, lineChosen) {
    this.report = report;
    this.pane = byId("source");
    this.pane.addEventListener("click", ({ target }) => {
      const line = target.closest(".line");
      if (!line || !getSelection().isCollapsed) return;
      this.pane.blur(); // so that the arrow keys go on from what the click selects
      lineChosen(this.file, Number(line.dataset.line));
    });
    this.pane.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
      if (direction === undefined) return;
      event.preventDefault();
      const choices = [...this.pane.querySelectorAll(".has-steps")];
      const next = neighbourIn(choices, this.pane.querySelector(".selected"), direction);
      if (next) lineChosen(this.file, Number(next.dataset.line));
    });
  }

  /** Unpacks the files of `places`, so that following them takes no waiting. */
  async prepare(places) {
    for (const file of new Set(places.map((place) => place.file))) {
      if (!this.texts.has(file)) this.texts.set(file, await this.report.sourceOf(file));
    }
  }

  /** Shows a function. `steps` are the places that can be selected, and `failures` those that fail. */
  open(subject, steps, failures) {
    Object.assign(this, { subject, steps, failures });
    this.show(subject.file);
    this.mark("selected", []);
    this.mark("on-path", []);
    scrollWithin(this.pane, this.lines[subject.line - 1], "start");
  }

  show(file) {
    if (file !== this.file) {
      const text = this.texts.get(file) ?? null;
      this.file = file;
      this.lines = text === null ? [] : highlightedLines(text);
      fill(this.pane, text === null ? element("p", "faint", "This file could not be read.") : this.lines);
      fill(byId("source-name"), this.report.check ? link({ file }, "", file) : file);
    }
    const states = lineStates(file === this.subject.file ? [this.subject] : []);
    const withSteps = this.linesOf(this.steps);
    for (const line of withSteps) if (states.get(line) !== "proved") states.set(line, "reached");
    for (const line of this.linesOf(this.failures)) states.set(line, "failing");
    markStates(this.lines, states);
    this.mark("has-steps", withSteps);
  }

  /** Marks a place, and the lines of the path that leads to it. */
  select({ file, line }, path) {
    if (file && file !== this.file) this.show(file);
    this.mark("on-path", this.linesOf(path));
    this.mark("selected", [line]);
    scrollWithin(this.pane, this.lines[line - 1]);
  }

  linesOf(places) {
    return new Set(places.filter((place) => place.file === this.file).map((place) => place.line));
  }

  mark(name, numbers) {
    for (const line of this.pane.querySelectorAll(`.${name}`)) line.classList.remove(name);
    for (const number of numbers) this.lines[number - 1]?.classList.add(name);
  }
}
