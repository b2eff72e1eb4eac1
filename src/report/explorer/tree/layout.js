// Places the shown vertices: each parent above the middle of its children, and neighbouring
// subtrees as close as their outlines allow. It takes time linear in the size of the tree.

const BOX = { width: 244, height: 42, gap: 18, rowGap: 14, branchGap: 24, labelLine: 14 };
const LABEL_COLUMNS = 36;
const MOST_LABEL_LINES = 4;

/** A condition on at most two lines, broken before an "and" or "or" if possible. */
function brokenInTwo(text) {
  if (text.length <= LABEL_COLUMNS) return text ? [text] : [];
  const last = (word) => text.lastIndexOf(word, LABEL_COLUMNS);
  const split = [last(" and "), last(" or "), last(" "), LABEL_COLUMNS].find((at) => at > 0);
  return [text.slice(0, split), text.slice(split).trimStart()];
}

/** The lines on the edge into a vertex: its condition as the source wrote it, and then simplified. */
function edgeLabel({ branch, written_branch }) {
  const lines = (text, color) => brokenInTwo(text ?? "").map((line) => ({ text: line, color }));
  return [...(written_branch === branch ? [] : lines(written_branch, "text")), ...lines(branch, "violet")];
}

/** One side of a subtree: an x for each of its rows, from the bottom up. */
class Contour {
  xs = [];
  shift = 0;

  at(depth) {
    return this.xs[this.xs.length - 1 - depth] + this.shift;
  }

  /** This contour in front of another, which shows only below it. Reuses the longer one. */
  over(behind) {
    if (this.xs.length >= behind.xs.length) return this;
    for (let depth = 0; depth < this.xs.length; depth++) {
      behind.xs[behind.xs.length - 1 - depth] = this.at(depth) - behind.shift;
    }
    return behind;
  }
}

/** Sets each sibling's `offset` from their middle, and returns the outline of them all. */
function packSiblings(siblings) {
  let [left, right] = [new Contour(), new Contour()];
  for (const sibling of siblings) {
    const outline = sibling.outline;
    sibling.offset = 0;
    for (let depth = 0; depth < Math.min(right.xs.length, outline.left.xs.length); depth++) {
      const needed = right.at(depth) - outline.left.at(depth) + BOX.width + BOX.gap;
      sibling.offset = Math.max(sibling.offset, needed);
    }
    outline.left.shift += sibling.offset;
    outline.right.shift += sibling.offset;
    [left, right] = [left.over(outline.left), outline.right.over(right)];
  }
  const middle = (siblings.at(-1)?.offset ?? 0) / 2;
  for (const sibling of siblings) sibling.offset -= middle;
  for (const side of [left, right]) {
    side.shift -= middle;
    side.xs.push(-side.shift);
  }
  return { left, right };
}

function gapAbove(vertex) {
  vertex.label ??= edgeLabel(vertex.data);
  const isStraight = vertex.label.length === 0 && vertex.offset === 0 && !vertex.tag;
  return isStraight ? BOX.rowGap : BOX.branchGap + vertex.label.length * BOX.labelLine;
}

/** Gives each shown vertex the `x` and `y` of its top centre. Returns the rows and their bounds. */
function layOut(tree) {
  tree.applyFilterAndFolds();
  const shown = tree.vertices.filter((vertex) => vertex.shown);
  for (const vertex of shown.toReversed()) {
    vertex.outline = packSiblings(vertex.children.filter((child) => child.shown));
  }
  packSiblings(shown.filter((vertex) => !vertex.parent));

  const rows = [];
  const bounds = { left: 0, right: 0, bottom: 0 };
  for (const vertex of shown) {
    vertex.x = (vertex.parent?.x ?? 0) + vertex.offset;
    (rows[vertex.depth] ??= []).push(vertex);
    bounds.left = Math.min(bounds.left, vertex.x - BOX.width / 2);
    bounds.right = Math.max(bounds.right, vertex.x + BOX.width / 2);
  }
  for (const row of rows) {
    const y = bounds.bottom + row.reduce((gap, vertex) => Math.max(gap, gapAbove(vertex)), 0);
    for (const vertex of row) vertex.y = y;
    row.sort((a, b) => a.x - b.x);
    bounds.bottom = y + BOX.height;
  }
  return { shown, rows, bounds };
}
