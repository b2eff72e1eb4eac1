// All that is known of one finding, but for its run.

/** Where the clipboard is closed to the page, the text stays selected, to be copied by hand. */
async function copyText(shown, pressed) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(shown.textContent);
  } catch {
    getSelection().selectAllChildren(shown);
    isCopied = document.execCommand("copy");
  }
  fill(pressed, isCopied ? "Copied" : "Press Ctrl+C");
  setTimeout(() => fill(pressed, "Copy"), 2000);
}

function copyable(title, text) {
  const shown = element("pre", "", text);
  const copy = button("copy", (pressed) => copyText(shown, pressed), "Copy");
  copy.setAttribute("aria-label", `Copy the ${title.toLowerCase()}`);
  return element("div", "copyable", element("h2", "", title), copy, shown);
}

function findingCard(report, finding) {
  const { call, inputs, choices, state, doubt, trace, reproducer, suggested_precondition } = finding;
  const input = call ?? (inputs && assignments(inputs));
  // Where it takes imports to write the input, the reproducer is the better way to say it.
  const isInputPlain = input && !(reproducer && input.includes("__import__("));
  return element("article", "finding",
    element("h3", "", findingTitle(finding)),
    element("p", "chips",
      placeLink(report, finding),
      inputs && badge(`${finding.confidence} confidence`, doubt ? "amber" : "red"),
      finding.in_baseline && badge("in the baseline", "grey")),
    doubt && element("p", "faint", `Its confidence is low: ${doubt}.`),
    isInputPlain && copyable("Input", input),
    choices.length > 0 && section("Choices on the way", code(choices.join(", "))),
    state && section("The proof breaks at", code(assignments(state))),
    !inputs && element("p", "faint", "No failing run was found, so this may be out of reach: strengthen the invariant or contract."),
    suggested_precondition && section("If no caller does that, say so", code(`pre: ${suggested_precondition}`, "condition")),
    trace.length > 0 && section("Stack, the outermost call first", element("ol", "stack",
      trace.map((entry) => element("li", "", code(entry.function), " ", element("span", "faint", placeLink(report, entry)))))),
    reproducer && copyable("Reproducer", reproducer));
}
