// One file: its source, coloured by what was reached and proved, with its verdicts and findings.

class FilePage {
  element = byId("file");
  keys = keysAlongEntries(this.element);

  constructor(report) {
    this.report = report;
    fill(byId("legend"), Object.entries(LINE_STATES).map(([state, meaning]) => {
      const key = element("span", "key", meaning);
      key.dataset.state = state;
      return key;
    }));
  }

  /** As for `FunctionPage`. */
  async prepare({ file, line }) {
    const text = await this.report.sourceOf(file);
    if (text === null) return null;
    return () => {
      const subjects = this.report.byFile.get(file) ?? [];
      fill(byId("file-name"), file);
      fill(byId("file-totals"),
        statusCounts(subjects).map(([status, count]) => badge(`${count} ${status}`, STATUS_TINTS[status])),
        element("span", "faint", subjects.length > 0 ? coverageText(subjects) : "Its own functions were not checked."));
      const lines = this.showListing(file, text, subjects);
      lines[line - 1]?.classList.add("selected");
      lines[line - 1]?.scrollIntoView({ block: "center" });
      return { title: file, crumbs: file };
    };
  }

  showListing(file, text, subjects) {
    const lines = highlightedLines(text);
    const findings = this.report.findings.filter(({ finding }) => finding.file === file);
    const states = lineStates(subjects);
    for (const { finding } of findings) states.set(finding.line, "failing");
    markStates(lines, states);
    fill(byId("listing"), lines);
    for (const subject of subjects) {
      lines[subject.line - 1]?.before(link(subject.route, "entry note",
        statusBadge(subject), code(subject.function), element("span", "faint", explanationOf(subject))));
    }
    for (const { finding, route } of findings) {
      lines[finding.line - 1]?.after(link(route, "entry note tinted red",
        element("span", "", findingTitle(finding)), finding.call && code(withoutImports(finding.call), "faint")));
    }
    return lines;
  }
}
