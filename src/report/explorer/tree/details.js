// The words around a drawn tree: what it claims, the selected vertex, and the concolic runs.

/** `isChanged(name)` marks a row, and `beside` is another store to show in a third column. */
function storeTable(store, isChanged, beside) {
  const isInput = ([name, text]) => Number(name === text);
  const rows = Object.entries(store).sort((a, b) => isInput(a) - isInput(b));
  return element("table", "store", rows.map(([name, text]) =>
    element("tr", isChanged(name) ? "changed" : "",
      element("td", "", code(name)),
      element("td", "", code(text)),
      beside && element("td", "", code(beside[name], "faint")))));
}

const invariantText = ({ kind, expression }) => `${kind === "loop" ? "# invariant" : "post"}: ${expression}`;

function qualityBadges({ not_exhaustive, not_precise }) {
  const quality = (name, meaning, reasons) => {
    const made = reasons.length ? badge(`not ${name}`, "amber") : badge(name, "green");
    made.title = reasons.join("\n") || meaning;
    return made;
  };
  return [
    quality("exhaustive", "Every run ends in one of these leaves", not_exhaustive),
    quality("precise", "Every state of a leaf is reached by a run", not_precise),
  ];
}

function markedInputNotice({ data, leaves }) {
  if (!data.at) return null;
  const input = code(assignments(data.at));
  if (data.at_excluded) return banner("amber", "A precondition or an assumption excludes ", input, ", so no leaf is marked.");
  const isTaken = leaves.some((leaf) => leaf.data.concrete_store);
  return banner("amber", isTaken ? "Amber marks the path of " : "No leaf describes ", input);
}

function remarkOn({ kind, data, children, mergesInto }) {
  if (data.feasible === null) return "The solver could not tell whether this is feasible.";
  if (kind === "preserved") return "The round has kept the invariant, and assume False closes its path.";
  if (kind === "raise") return data.failure ? "The check has no finding here." : "It is deliberate or announced, and so no failure.";
  if (data.merged_from?.length) return "Two states have been merged into this one.";
  return !kind && children.length === 0 && !mergesInto ? "No input gets past this statement." : null;
}

function vertexDetails(vertex) {
  const { data, kind, witness } = vertex;
  const title = kind ? [vertex.written(data.value), data.exception, data.message].filter(Boolean).join(": ") : data.statement;
  const remark = remarkOn(vertex);
  return [
    element("div", "title", badge(kind ?? `line ${vertex.line}`, LEAF_TINTS[kind] ?? "grey"), code(title)),
    remark && element("p", "faint", remark),
    data.written_branch && section("Branch, as written", code(data.written_branch)),
    section("Path condition", code(data.condition, "condition")),
    witness && section("An input that gets here", code(withoutImports(assignments(witness)) || "(no input needed)", "witness")),
    data.concrete_value && section("Its value there", code(vertex.written(data.concrete_value))),
    data.negated && section("Found by negating", code(data.negated)),
    Object.keys(data.store).length > 0 &&
      section("Store", storeTable(data.store, (name) => vertex.hasChanged(name), data.concrete_store)),
  ];
}

function treeDetails({ symbols, invariants, not_exhaustive, not_precise, assumptions }) {
  const list = (title, items) => items.length > 0 && section(title, items.map((item) => element("div", "", item)));
  return [
    list("Symbols", Object.entries(symbols).map(([name, origin]) => [code(name), `: ${origin}`])),
    list("Inferred", invariants.map((each) => [`Line ${each.line}: `, code(invariantText(each), "condition")])),
    list("The tree is not exhaustive", not_exhaustive),
    list("The tree is not precise", not_precise),
    list("The tree assumes", assumptions),
  ];
}

/** A button for each concolic run, in order. */
function runButtons(tree, chosen) {
  return tree.runs.map((leaf, index) => {
    const { negated, concrete_value, outcome } = leaf.data;
    const ending = concrete_value && !tree.data.at ? `${outcome} ${leaf.written(concrete_value)}` : leaf.title;
    return button("run", () => chosen(leaf),
      element("span", "faint", `${index + 1}`),
      element("span", "",
        negated && element("div", "", element("span", "faint", "negating "), code(negated, "condition")),
        code(assignments(leaf.witness ?? {})), code(` → ${ending}`, `tinted ${LEAF_TINTS[leaf.kind]}`)));
  });
}
