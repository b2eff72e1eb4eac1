// The panels of text: functions, verdict, heading, outcomes, and the selected vertex.

const VERDICT_TINTS = { bug: "red", unproved: "red", unknown: "amber", unsupported: "amber", proved: "green" };

function verdictBadge({ verdict, internal_error }) {
  if (internal_error) return badge("internal error", "red");
  return badge(verdict ?? "trusted", VERDICT_TINTS[verdict] ?? "grey");
}

function button(classes, clicked, ...children) {
  const made = element("button", classes, children);
  made.addEventListener("click", () => clicked(made));
  return made;
}

const section = (title, ...content) => [element("h2", "", title), content];

function showFunctions({ results, errors }, opened) {
  const entries = results.map((result, index) => [
    result.file !== results[index - 1]?.file && element("h2", "", result.file),
    button("", () => opened(index), code(result.function), verdictBadge(result)),
  ]);
  const faults = errors.map(({ file, line, message }) =>
    element("p", "", badge("error", "red"), ` ${file}:${line}: ${message}`));
  fill(byId("functions"), entries, faults).hidden = results.length + errors.length === 0;
}

function markOpenFunction(index) {
  byId("functions").querySelectorAll("button").forEach((entry, position) =>
    entry.setAttribute("aria-current", position === index));
}

function findingCard(finding, clicked) {
  const { line, exception, message, inputs, call, choices, state, suggested_precondition } = finding;
  const note = (label, text) => text && element("div", "", element("span", "faint", label), code(text));
  return button("finding", () => clicked(finding),
    element("div", "", `Line ${line}: `, [exception, message].filter(Boolean).join(": ")),
    note("", call ?? (inputs && assignments(inputs))),
    note("with havoc choosing ", choices.join(", ")),
    note("the proof breaks at ", state && assignments(state)),
    note("if no caller does that: ", suggested_precondition && `pre: ${suggested_precondition}`));
}

function showVerdict(result, findingClicked) {
  byId("verdict").hidden = !result;
  if (!result) return;
  fill(byId("verdict"),
    element("p", "", verdictBadge(result), " ", result.internal_error ?? result.explanation),
    result.findings.map((finding) => findingCard(finding, findingClicked)),
    result.invariants.map(({ line, kind, expression }) => element("p", "", `Line ${line}: `,
      code(`${kind === "loop" ? "# invariant" : "post"}: ${expression}`, "condition"))),
    result.warnings.map(({ line, message }) => element("p", "", badge("warning", "amber"), ` Line ${line}: ${message}`)),
    result.assumptions.length > 0 && element("p", "faint", `Assuming ${result.assumptions.join("; ")}`));
}

function showHeading(data) {
  document.title = `${data.function} · everypath`;
  fill(byId("heading"), `${data.file}::${data.function}(${assignments(data.inputs, ": ")})`);
  const quality = (name, meaning, reasons) => {
    const made = reasons.length ? badge(`not ${name}`, "amber") : badge(name, "green");
    made.title = reasons.join("\n") || meaning;
    return made;
  };
  fill(byId("qualities"),
    quality("exhaustive", "Every run ends in one of these leaves", data.not_exhaustive),
    quality("precise", "Every state of a leaf is reached by a run", data.not_precise),
    data.at && badge(`at ${assignments(data.at)}`, "amber"));
}

function showOutcomes(tree, toggled) {
  fill(byId("outcomes"), tree.outcomeCounts().map(([outcome, count]) => {
    const chip = button(`badge ${OUTCOME_TINTS[outcome]}`, () => toggled(outcome), `${count} ${outcome}`);
    chip.setAttribute("aria-pressed", !tree.hiddenOutcomes.has(outcome));
    chip.title = "Show or hide these paths";
    return chip;
  }));
}

function storeTable(vertex) {
  const { store, concrete_store } = vertex.data;
  const isInput = ([name, text]) => Number(name === text);
  const rows = Object.entries(store).sort((a, b) => isInput(a) - isInput(b));
  return element("table", "", rows.map(([name, text]) =>
    element("tr", vertex.hasChanged(name) ? "changed" : "",
      element("td", "", code(name)),
      element("td", "", code(text)),
      concrete_store && element("td", "", code(concrete_store[name], "faint")))));
}

function showDetails(vertex, { symbols, not_exhaustive }) {
  if (!vertex) {
    fill(byId("details"), element("p", "faint", ["No path to show", ...not_exhaustive].join(": ")));
    return;
  }
  const { data, outcome, witness } = vertex;
  const label = outcome ? badge(outcome, OUTCOME_TINTS[outcome]) : badge(`line ${vertex.line}`, "grey");
  const title = outcome ? [data.value, data.exception, data.message].filter(Boolean).join(": ") : data.statement;
  fill(byId("details"),
    element("div", "title", label, code(title)),
    data.feasible === null && element("p", "faint", "The solver could not tell whether this is feasible."),
    section("Path condition", code(data.condition, "condition")),
    Object.keys(data.store).length > 0 && section("Store", storeTable(vertex)),
    data.concrete_value && section("Value at the marked input", code(data.concrete_value)),
    witness && section("An input that gets here", code(assignments(witness) || "(no input needed)", "witness")),
    data.negated && section("Found by negating", code(data.negated)),
    Object.keys(symbols).length > 0 && section("Symbols",
      Object.entries(symbols).map(([name, origin]) => element("div", "", code(name), `: ${origin}`))));
}
