// Panning and zooming. A point of the tree is drawn at `point * (scale, scaleY) + (x, y)`.

const MARGIN = 16;

class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  leastScaleY = 0;

  /** `events` has `changed()`, and `clicked(point)` and `doubleClicked(point)` in tree coordinates. */
  constructor(canvas, events) {
    this.canvas = canvas;
    this.events = events;
    this.measure();
    new ResizeObserver(() => this.measure()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.startDrag(event));
    canvas.addEventListener("dblclick", (event) => events.doubleClicked(this.pointOf(event)));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const speed = event.ctrlKey ? 0.01 : 0.002; // a pinch arrives as a wheel with Ctrl
      this.zoom(Math.exp(-event.deltaY * speed), event.offsetX, event.offsetY);
    }, { passive: false });
  }

  /** From far away the height stops shrinking, or a wide tree would be a line. */
  get scaleY() {
    return Math.max(this.scale, this.leastScaleY);
  }

  measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    this.events.changed();
  }

  pointOf({ offsetX, offsetY }) {
    return { x: (offsetX - this.x) / this.scale, y: (offsetY - this.y) / this.scaleY };
  }

  startDrag(start) {
    const origin = { x: this.x, y: this.y };
    const drag = new AbortController();
    const during = (type, listener) => this.canvas.addEventListener(type, listener, { signal: drag.signal });
    let moved = false;
    this.canvas.setPointerCapture(start.pointerId);
    during("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
      moved ||= Math.hypot(dx, dy) > 4;
      if (moved) this.moveTo(origin.x + dx, origin.y + dy);
    });
    during("pointerup", (event) => moved || this.events.clicked(this.pointOf(event)));
    during("lostpointercapture", () => drag.abort());
  }

  moveTo(x, y) {
    Object.assign(this, { x, y });
    this.events.changed();
  }

  pan(dx, dy) {
    this.moveTo(this.x + dx * this.scale, this.y + dy * this.scaleY);
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const fixed = this.pointOf({ offsetX: x, offsetY: y });
    this.scale = Math.min(Math.max(this.scale * factor, 1e-4), 3);
    this.moveTo(x - fixed.x * this.scale, y - fixed.y * this.scaleY);
  }

  /** Shows the whole tree, or its top if that would take a scale under `smallest`. */
  fit({ left, right, bottom }, smallest = 0) {
    const across = (this.width - 2 * MARGIN) / (right - left);
    const down = (this.height - MARGIN) / bottom;
    this.scale = Math.max(Math.min(across, down, 1.15), smallest, 1e-4);
    this.leastScaleY = Math.min(down, SMALLEST_READABLE_SCALE);
    const reach = (this.width / 2 - MARGIN) / this.scale;
    const nearRoot = Math.min(Math.max(0, left + reach), right - reach);
    this.moveTo(this.width / 2 - (this.scale <= across ? (left + right) / 2 : nearRoot) * this.scale, 0);
  }

  /** Brings a vertex into view, close enough to be read. */
  reveal(vertex) {
    const wasFar = this.scale < SMALLEST_READABLE_SCALE;
    if (wasFar) this.scale = 1;
    const centered = (offset, middle, size, room) => {
      const inside = Math.abs(middle * this.scale + offset - room / 2) + (size * this.scale) / 2 <= room / 2;
      return inside && !wasFar ? offset : room / 2 - middle * this.scale;
    };
    this.moveTo(
      centered(this.x, vertex.x, BOX.width, this.width),
      centered(this.y, vertex.y + BOX.height / 2, BOX.height + 2 * BOX.rowGap, this.height),
    );
  }
}
