// The source pane: one file at a time, with its lines coloured by coverage.

const KEYWORDS =
  "False|None|True|and|as|assert|assume|async|await|break|class|continue|def|del|do|elif|else|except|" +
  "finally|for|from|global|havoc|if|import|in|is|lambda|loop-scope|method-frame|nonlocal|not|or|pass|" +
  "raise|return|then|try|while|with|yield";

const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
    `(?<keyword>\\b(?:${KEYWORDS})\\b)`,
    /(?<number>\b\d[\w.]*)/.source,
    /\w+|\s+|[^]/.source,
  ].join("|"),
  "g",
);

/** An element for each line of `text`. */
function highlightedLines(text) {
  const lines = [element("span")];
  for (const match of text.replace(/\n$/, "").matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    match[0].split("\n").forEach((piece, index) => {
      if (index > 0) lines.push(element("span"));
      lines.at(-1).append(kind ? element("span", kind, piece) : piece);
    });
  }
  return lines.map((content, index) => {
    content.normalize();
    const line = element("div", "line", content);
    line.dataset.line = index + 1;
    return line;
  });
}

class SourcePane {
  file = null;
  lines = [];

  constructor(sources, lineClicked) {
    this.sources = new Map(Object.entries(sources));
    byId("source").addEventListener("click", ({ target }) => {
      const line = target.closest(".line");
      if (line && getSelection().isCollapsed) lineClicked(this.file, Number(line.dataset.line));
    });
  }

  /** Shows a function. The coverage is that of `check` where there is a `result`, else the tree's. */
  open(tree, result) {
    Object.assign(this, { tree, result });
    this.show(tree.data.file);
    this.lines[tree.data.line - 1]?.scrollIntoView({ block: "start", inline: "start" });
  }

  show(file) {
    if (file !== this.file) {
      this.file = file;
      this.lines = highlightedLines(this.sources.get(file) ?? "");
      fill(byId("source"), this.lines);
    }
    const { tree, result } = this;
    const isOwn = file === tree.data.file;
    const withNodes = this.linesOf(tree.vertices);
    const covered = new Set([...withNodes, ...((isOwn && result?.covered_lines) || [])]);
    const coverable = isOwn ? (result ?? tree.data).coverable_lines : [];
    this.mark("has-nodes", withNodes);
    this.mark("covered", covered, "Some path reaches this line");
    this.mark("uncovered", coverable.filter((line) => !covered.has(line)), "No path reached this line");
    const failures = result?.findings ?? tree.leaves.filter((leaf) => leaf.outcome === "exception");
    this.mark("failing", this.linesOf(failures), "Some path fails at this line");
  }

  /** Marks a place, and the lines of the path that leads to it. */
  select({ file, line }, path) {
    if (file && file !== this.file) this.show(file);
    this.mark("on-path", this.linesOf(path));
    this.mark("selected", [line]);
    this.lines[line - 1]?.scrollIntoView({ block: "nearest", inline: "start" });
  }

  linesOf(places) {
    return new Set(places.filter((place) => place.file === this.file).map((place) => place.line));
  }

  mark(name, numbers, title) {
    for (const line of byId("source").querySelectorAll(`.${name}`)) line.classList.remove(name);
    for (const number of numbers) {
      const line = this.lines[number - 1];
      line?.classList.add(name);
      if (line && title) line.title = title;
    }
  }
}
