// The controls that replay the search, one node at a time.

class Growth {
  step = null; // null while the whole tree is shown
  steps = 0;

  /** `changed(step)` hears of each move. */
  constructor(changed) {
    this.changed = changed;
    byId("grow").addEventListener("click", () => this.toggle());
    byId("grow-back").addEventListener("click", () => this.move(-1));
    byId("grow-on").addEventListener("click", () => this.move(1));
    byId("grown").addEventListener("input", ({ target }) => this.goTo(target.valueAsNumber));
  }

  open(steps, step) {
    this.steps = steps;
    byId("grown").max = steps;
    byId("grow").disabled = steps === 0;
    this.set(step);
  }

  set(step) {
    this.step = step && this.steps > 0 ? Math.min(Math.max(step, 1), this.steps) : null;
    byId("grow").setAttribute("aria-pressed", this.step !== null);
    byId("growth").hidden = this.step === null;
    byId("grown").value = this.step;
    fill(byId("grown-count"), `step ${this.step} of ${this.steps}`);
  }

  goTo(step) {
    this.set(step);
    this.changed(this.step);
  }

  toggle() {
    this.goTo(this.step === null ? 1 : null);
  }

  move(direction) {
    this.goTo(Math.max((this.step ?? 0) + direction, 1));
  }
}
