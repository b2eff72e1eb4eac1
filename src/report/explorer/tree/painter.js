// Draws the part of the tree that is in view. From far away it leaves out what cannot be seen.

const SMALLEST_READABLE_SCALE = 0.3;
const CROWD_PIXELS = 4;

/** What lies inside a folded vertex. */
const foldLabel = ({ paths, failures }) => `▸ ${counted(paths, "path")}${failures ? `, ${failures} failing` : ""}`;

class Painter {
  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  readTheme() {
    const style = getComputedStyle(document.documentElement);
    const names = ["page", "panel", "edge", "text", "faint", "violet", "blue", "red", "green", "amber", "grey", "mono"];
    this.theme = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.context.font = `100px ${this.theme.mono}`;
    this.characterWidth = this.context.measureText("0").width / 100;
  }

  /**
   * `marks` has the `selected` vertex, its `path`, the `found` ones, and the `lastStep` of the search
   * that is to be seen. Returns the number of boxes drawn.
   */
  paint(rows, view, marks) {
    const { context } = this;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(view.scale, 0, 0, view.scaleY, view.x, view.y);
    this.pixel = { x: 1 / view.scale, y: 1 / view.scaleY };
    const meets = (left, top, right, bottom) =>
      right * view.scale + view.x > 0 && left * view.scale + view.x < view.width &&
      bottom * view.scaleY + view.y > 0 && top * view.scaleY + view.y < view.height;

    const vertices = this.distinguishable(rows, marks);
    const edges = vertices.filter(({ parent, x, y }) =>
      parent && meets(Math.min(x, parent.x) - 1, parent.y, Math.max(x, parent.x) + 1, y));
    for (const vertex of vertices) {
      if (vertex.mergesInto?.shown && vertex.mergesInto.step <= marks.lastStep) this.strokeMerge(vertex);
    }
    this.strokeEdges(edges, this.theme.edge, 1);
    this.strokeEdges(edges.filter((vertex) => vertex.data.concrete_store), this.theme.amber, 4);
    this.strokeEdges(edges.filter((vertex) => marks.path.has(vertex)), this.theme.violet, 2);

    const boxes = vertices.filter(({ x, y }) =>
      meets(x - BOX.width / 2, y - BOX.branchGap - MOST_LABEL_LINES * BOX.labelLine, x + BOX.width / 2, y + BOX.height + BOX.rowGap));
    for (const vertex of boxes) {
      if (view.scale < SMALLEST_READABLE_SCALE) this.drawBlock(vertex, marks);
      else this.drawBox(vertex, marks);
    }
    return boxes.length;
  }

  /** Of the vertices of one colour that crowd into a few pixels, only the first. */
  distinguishable(rows, marks) {
    const vertices = [];
    for (const row of rows) {
      const lastX = new Map();
      for (const vertex of row) {
        const kind = marks.path.has(vertex) ? vertex : marks.found.has(vertex) || this.tintOf(vertex);
        if (vertex.step > marks.lastStep || vertex.x - lastX.get(kind) < CROWD_PIXELS * this.pixel.x) continue;
        lastX.set(kind, vertex.x);
        vertices.push(vertex);
      }
    }
    return vertices;
  }

  strokeEdges(children, color, width) {
    const { context } = this;
    context.fillStyle = color;
    // Thin rectangles are drawn many times faster than the same lines in one long path.
    const [wide, high] = [width * Math.max(1, this.pixel.x), width * Math.max(1, this.pixel.y)];
    for (const { parent, x, y } of children) {
      const top = parent.y + BOX.height;
      const turn = top + 9;
      context.fillRect(x - wide / 2, turn, wide, y - turn);
      context.fillRect(parent.x - wide / 2, top, wide, turn - top);
      if (x === parent.x) continue;
      context.fillRect(Math.min(x, parent.x) - wide / 2, turn - high / 2, Math.abs(x - parent.x) + wide, high);
    }
  }

  strokeMerge({ x, y, mergesInto: target }) {
    const { context } = this;
    const side = target.x + Math.sign(x - target.x) * (BOX.width / 2);
    const middle = target.y + BOX.height / 2;
    context.beginPath();
    context.moveTo(x, y + BOX.height);
    context.bezierCurveTo(x, middle, x, middle, side, middle);
    this.stroke(this.theme.violet, 1.5, 1, [5, 3]);
  }

  tintOf({ kind, folded, failures }) {
    return this.theme[folded && failures > 0 ? "red" : (LEAF_TINTS[kind] ?? "edge")];
  }

  drawBlock(vertex, marks) {
    const { context, theme } = this;
    const tint = marks.found.has(vertex) ? theme.amber : this.tintOf(vertex);
    context.fillStyle = marks.path.has(vertex) ? theme.violet : tint;
    const width = Math.max(BOX.width, this.pixel.x * (CROWD_PIXELS - 1));
    context.fillRect(vertex.x - width / 2, vertex.y, width, Math.max(BOX.height, this.pixel.y * 2));
  }

  drawBox(vertex, marks) {
    const { context, theme } = this;
    const { x, y, data } = vertex;
    const tint = this.tintOf(vertex);
    const selected = vertex === marks.selected;
    context.beginPath();
    context.roundRect(x - BOX.width / 2, y, BOX.width, BOX.height, vertex.kind ? 14 : 6);
    if (selected) this.stroke(theme.violet, 9, 0.25);
    else if (marks.found.has(vertex)) this.stroke(theme.amber, 9, 0.45);
    this.fill(theme.page, 1);
    if (vertex.kind) this.fill(tint, 0.13);
    const onPath = marks.path.has(vertex) && !vertex.kind && !vertex.folded;
    const border = data.concrete_store ? theme.amber : onPath ? theme.violet : tint;
    this.stroke(border, selected || data.concrete_store ? 2 : 1, 1, data.feasible === null ? [5, 3] : []);

    this.writeInBox(vertex, tint);
    vertex.label.toReversed().forEach(({ text, color }, above) =>
      this.drawLabel(text, x, y - 10 - above * BOX.labelLine, theme[color]));
    if (vertex.folded) this.drawLabel(foldLabel(vertex), x, y + BOX.height + 13, vertex.failures ? tint : theme.text);
  }

  writeInBox(vertex, tint) {
    const { theme } = this;
    const subtitle = (vertex.cachedSubtitle ??= vertex.subtitle);
    const left = vertex.x - BOX.width / 2 + 10;
    const titleY = vertex.y + (subtitle ? 18 : 25);
    const widthOf = (text) => text.length * 11 * this.characterWidth;
    const number = vertex.kind ? "" : `${vertex.line} `;
    const tag = vertex.tag ? ` ${vertex.tag}` : "";
    const room = BOX.width - 18;
    this.write(number, left, titleY, widthOf(number) + 1, "11px", theme.faint);
    this.write(vertex.title, left + widthOf(number), titleY, room - widthOf(number + tag),
      vertex.kind ? "bold 12px" : "12px", vertex.kind ? tint : theme.text);
    this.write(tag, left + room - widthOf(tag), titleY, widthOf(tag) + 1, "bold 11px", theme.violet);
    this.write(subtitle, left, vertex.y + 33, room, "11px", theme.faint);
  }

  drawLabel(text, x, y, color) {
    const width = Math.min(text.length * 11 * this.characterWidth + 1, BOX.width);
    this.context.fillStyle = this.theme.panel;
    this.context.fillRect(x - width / 2 - 3, y - 11, width + 6, BOX.labelLine);
    this.write(text, x - width / 2, y, width, "11px", color);
  }

  /** Writes text, cut with an ellipsis to fit `width`. */
  write(text, x, y, width, font, color) {
    const room = Math.floor(width / (Number(font.match(/\d+/)) * this.characterWidth));
    this.context.font = `${font} ${this.theme.mono}`;
    this.context.fillStyle = color;
    this.context.fillText(text.length > room ? `${text.slice(0, room - 1)}…` : text, x, y, width);
  }

  fill(color, alpha) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha });
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  stroke(color, width, alpha, dashes = []) {
    this.context.setLineDash(dashes);
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: alpha });
    this.context.stroke();
    this.context.globalAlpha = 1;
  }
}
