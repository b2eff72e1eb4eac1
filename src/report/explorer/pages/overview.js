// The whole check: its totals, its findings by confidence, and its functions by file.

const FINDING_GROUPS = ["High confidence", "Low confidence", "Proofs that do not hold", "In the baseline"];

function groupOf({ in_baseline, inputs, confidence }) {
  return FINDING_GROUPS[in_baseline ? 3 : !inputs ? 2 : confidence === "high" ? 0 : 1];
}

function findingEntry({ subject, finding, others, route, sourceLine }) {
  const also = others.length > 0 ? `, and through ${counted(others.length, "other function")}` : "";
  return link(route, `entry card ${groupOf(finding) === FINDING_GROUPS[0] ? "red" : "amber"}`,
    element("strong", "", findingTitle(finding)),
    element("span", "faint", code(placeText(finding)), " in ", code(subject.function), also),
    sourceLine.trim() && code(sourceLine.trim(), "excerpt"),
    finding.call && code(withoutImports(finding.call), "call"),
    finding.doubt && element("span", "faint", `Low, as ${finding.doubt}`));
}

const functionEntry = (subject) => link(subject.route, "entry row",
  element("span", "", statusBadge(subject)), code(subject.function), element("span", "faint", explanationOf(subject)));

const ENTRIES_LAID_OUT_AT_ONCE = 200;
const ENTRIES_OF_A_BATCH = 50;

/** In a long list, entries come in batches that the browser lays out only when they are near. */
function inBatches(entries, total) {
  if (total <= ENTRIES_LAID_OUT_AT_ONCE) return entries;
  return Array.from({ length: Math.ceil(entries.length / ENTRIES_OF_A_BATCH) }, (_, index) => {
    const batch = element("div", "batch", entries.slice(index * ENTRIES_OF_A_BATCH, (index + 1) * ENTRIES_OF_A_BATCH));
    batch.style.setProperty("--entries", batch.childElementCount);
    return batch;
  });
}

class OverviewPage {
  element = byId("overview");
  keys = { ...keysAlongEntries(this.element), "/": () => byId("query").select() };
  statuses = new Set(); // those that the filter asks for; empty for all
  scrolled = 0;

  constructor(report) {
    this.report = report;
    this.showTotals();
    byId("query").addEventListener("input", () => this.filterChanged());
    byId("query").addEventListener("keydown", (event) => {
      if (event.key === "Escape") event.target.blur();
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.element.querySelector("a.entry")?.focus();
    });
    // Back returns to the entry that was followed.
    this.element.addEventListener("click", ({ target }) => {
      Object.assign(this, { scrolled: scrollY, followed: target.closest("a") });
    });
  }

  /** As for `FunctionPage`. */
  async prepare({ verdict = "", query = "" }) {
    return () => {
      if (this.listed !== `${verdict}\n${query}`) {
        this.statuses = new Set(verdict.split(",").filter((status) => Object.hasOwn(STATUS_TINTS, status)));
        byId("query").value = query;
        this.showEntries();
      }
      this.followed?.focus({ preventScroll: true });
      scrollTo(0, this.scrolled);
      return { title: "Overview" };
    };
  }

  showTotals() {
    const { subjects, findings, byFile, check } = this.report;
    const isEmpty = subjects.length === 0;
    fill(byId("totals"), isEmpty ? "No function was checked"
      : `${findings.length > 0 ? counted(findings.length, "finding") : "No findings"} in ${counted(subjects.length, "function")}`);
    const states = [...byFile.values()].flatMap((each) => [...lineStates(each).values()]);
    const reached = states.filter((state) => state !== "unreached").length;
    const facts = [
      isEmpty ? !check.interrupted && "The targets hold no function to check" : counted(byFile.size, "file"),
      states.length > 0 && `${Math.floor((100 * reached) / states.length)}% of their functions' lines reached`,
      check.revision && `only what has changed since ${check.revision}`,
      check.skipped > 0 && `${check.skipped} skipped, having no contract`,
      check.python.version && `Python ${check.python.version}`,
      `${check.seconds.toFixed(1)} s`,
    ];
    fill(byId("facts"), facts.filter(Boolean).join(" · "));
    fill(byId("shares"), !isEmpty && statusBar(subjects));
    byId("filters").hidden = isEmpty;
    this.chips = new Map(statusCounts(subjects).map(([status, count]) => [status,
      button(`badge ${STATUS_TINTS[status]}`, () => this.toggle(status), `${count.toLocaleString("en")} ${status}`)]));
    fill(byId("verdicts"), [...this.chips.values()]);
    fill(byId("errors"), check.errors.length > 0 && section(`Not checked: ${counted(check.errors.length, "error")}`,
      check.errors.map((error) => banner("red", code(error.line ? placeText(error) : error.file), ` ${error.message}`))));
  }

  toggle(status) {
    if (!this.statuses.delete(status)) this.statuses.add(status);
    this.filterChanged();
  }

  filterChanged() {
    amendRoute({ verdict: [...this.statuses].join(","), query: byId("query").value });
    this.showEntries();
  }

  showEntries() {
    const { statuses, report } = this;
    const words = byId("query").value.toLowerCase().split(/\s+/);
    const matches = (subject, more = "") => (statuses.size === 0 || statuses.has(subject.status)) &&
      words.every((word) => `${subject.target} ${explanationOf(subject)} ${more}`.toLowerCase().includes(word));
    this.listed = `${[...statuses]}\n${byId("query").value}`;
    this.scrolled = 0;
    for (const [status, chip] of this.chips) chip.setAttribute("aria-pressed", statuses.has(status));
    byId("verdicts").classList.toggle("filtering", statuses.size > 0);

    const findings = report.findings.filter(({ subject, others, finding }) =>
      [subject, ...others].some((each) => matches(each, `${findingTitle(finding)} ${finding.file}`)));
    fill(byId("findings"), FINDING_GROUPS.map((group) => {
      const members = findings.filter(({ finding }) => groupOf(finding) === group);
      return members.length > 0 &&
        section(`${group} · ${members.length}`, inBatches(members.map(findingEntry), findings.length));
    }));

    const files = [...report.byFile].map(([file, all]) => ({ file, all, shown: all.filter((each) => matches(each)) }))
      .filter(({ shown }) => shown.length > 0);
    const count = files.reduce((sum, { shown }) => sum + shown.length, 0);
    fill(byId("functions"), files.length > 0 && section("Functions", files.map(({ file, all, shown }) =>
      element("div", "file",
        link({ file }, "entry row heading", code(file), element("span", "faint", coverageText(all)), statusBar(all)),
        inBatches(shown.map(functionEntry), count)))));
    fill(byId("shown"), count < report.subjects.length && `${count} of ${counted(report.subjects.length, "function")} shown`);
  }
}
