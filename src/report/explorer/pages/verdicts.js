// How verdicts and findings look, on every page.

const STATUS_TINTS = {
  bug: "red",
  unproved: "violet",
  error: "red",
  unsupported: "grey",
  unknown: "amber",
  proved: "green",
  trusted: "blue",
};

const statusBadge = ({ status }) => badge(status === "error" ? "internal error" : status, STATUS_TINTS[status]);

/** Pairs of a status and its count, the worst first. */
function statusCounts(subjects) {
  const counts = new Map(Object.keys(STATUS_TINTS).map((status) => [status, 0]));
  for (const { status } of subjects) counts.set(status, counts.get(status) + 1);
  return [...counts].filter(([, count]) => count > 0);
}

/** A bar with a stretch for each status. */
function statusBar(subjects) {
  return element("span", "bar", statusCounts(subjects).map(([status, count]) => {
    const stretch = element("span", STATUS_TINTS[status]);
    stretch.style.flexGrow = count;
    stretch.title = `${count} ${status}`;
    return stretch;
  }));
}

/** "12 of 14 lines reached", or nothing where there are no lines. */
function coverageText(subjects) {
  const states = [...lineStates(subjects).values()];
  const reached = states.filter((state) => state !== "unreached").length;
  return states.length > 0 ? `${reached.toLocaleString("en")} of ${counted(states.length, "line")} reached` : "";
}

const findingTitle = ({ exception, message }) => [exception, message].filter(Boolean).join(": ");
const placeText = ({ file, line }) => `${file}:${line}`;

function explanationOf({ internal_error, explanation, findings }) {
  return internal_error ?? (explanation || findings.map(({ exception, kind }) => exception ?? kind).join(", "));
}

/** A link to a line, if the page has its file. */
function placeLink(report, { file, line }) {
  const text = code(placeText({ file, line }));
  return report.sources.has(file) ? link({ file, line }, "", text) : text;
}
