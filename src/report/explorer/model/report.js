// The data of the page, as explorer_data.cpp writes it.

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** A function with its verdict, or with none where the page holds one tree of `explore`. */
class Subject {
  constructor(result, packedTree, packedRuns) {
    Object.assign(this, result, { packedTree, packedRuns });
    this.target = `${result.file}::${result.function}`;
    this.isChecked = "verdict" in result;
    if (this.isChecked) this.status = result.internal_error ? "error" : (result.verdict ?? "trusted");
    this.findings ??= [];
  }

  get route() {
    return { function: this.target };
  }

  /** Null if the report had no room for it. */
  async tree() {
    return this.packedTree && new Tree(await unpacked(this.packedTree), this.isChecked ? this.findings : null);
  }

  async stepsOf(finding) {
    return (await unpacked(this.packedRuns))[this.findings.indexOf(finding)];
  }
}

class Report {
  static async load(data) {
    const results = data.check?.results ?? [await unpacked(data.trees[0])].map(
      ({ file, function: name, line, coverable_lines }) => ({ file, function: name, line, coverable_lines }));
    return new Report(data, results);
  }

  constructor({ check, sources, trees }, results) {
    this.check = check;
    this.sources = new Map(sources.map(({ file, text }) => [file, text]));
    this.subjects = results.map((result, index) => new Subject(result, trees[index], check?.runs[index]));
    this.byTarget = new Map(this.subjects.map((subject) => [subject.target, subject]));
    this.byFile = new Map();
    for (const subject of this.subjects) {
      if (!this.byFile.has(subject.file)) this.byFile.set(subject.file, []);
      this.byFile.get(subject.file).push(subject);
    }
    /** One for each place, however many functions lead to it. */
    this.findings = (check?.findings ?? []).map(({ result, finding, others, source_line }) => ({
      subject: this.subjects[result],
      finding: results[result].findings[finding],
      others: others.map((other) => this.subjects[other]),
      route: { ...this.subjects[result].route, finding: finding + 1 },
      sourceLine: source_line,
    }));
  }

  /** Null for a file that the page lacks. */
  async sourceOf(file) {
    return this.sources.has(file) ? unpacked(this.sources.get(file)) : null;
  }
}

/** Maps each line that the checks of `subjects` could reach to "proved", "reached" or "unreached". */
function lineStates(subjects) {
  const states = new Map();
  for (const { coverable_lines, covered_lines, status } of subjects) {
    if (status === "trusted") continue;
    for (const line of coverable_lines) if (!states.has(line)) states.set(line, "unreached");
    for (const line of covered_lines ?? []) states.set(line, status === "proved" ? "proved" : "reached");
  }
  return states;
}
