// Program text as lines, with its syntax coloured and a state in the margin.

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

const LINE_STATES = {
  proved: "Reached, in a function that is proved",
  reached: "Reached by some path",
  unreached: "Reached by no path",
  failing: "Fails on some input",
};

/** `states` maps numbers of lines to keys of `LINE_STATES`. All other lines lose theirs. */
function markStates(lines, states) {
  lines.forEach((line, index) => {
    const state = states.get(index + 1);
    if (line.dataset.state === state) return;
    if (state) line.dataset.state = state;
    else delete line.dataset.state;
    line.title = LINE_STATES[state] ?? "";
  });
}
