// What is drawn around the character: the ground, its path, its planted feet and its targets.

/** How far before and after the present the path and the footprints reach, in seconds. */
const TRAIL_SECONDS = 3;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Vec[]} pixels
 */
function trace(pen, pixels) {
  pixels.forEach(([x, y], at) => (at === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width
 * @param {Vec[][]} lines In pixels.
 */
function stroke(pen, colour, width, lines) {
  pen.beginPath();
  lines.forEach((line) => trace(pen, line));
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {Vec[]} outline In pixels.
 */
function fill(pen, colour, outline) {
  pen.beginPath();
  trace(pen, outline);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Lens} lens
 */
function drawGround(pen, lens) {
  const cell = 10 ** Math.round(Math.log10(camera.size / 2)) / 2;
  const [x, y] = lens.target.map((part) => Math.round(part / cell) * cell);
  // Nothing says where the floor of a recording is, but that the character is on it or near.
  const z = view.scene.ground.length > 0 || Math.abs(camera.anchor[2]) < camera.size ? 0 : camera.anchor[2];
  const offsets = Array.from({ length: 33 }, (_, line) => (line - 16) * cell);
  const lines = offsets.flatMap((by) => [
    lens.project([x + by, y - 16 * cell, z], [x + by, y + 16 * cell, z]),
    lens.project([x - 16 * cell, y + by, z], [x + 16 * cell, y + by, z]),
  ]);
  stroke(pen, "#272d37", 1, lines);
  for (const top of view.scene.ground) {
    top.forEach((corner, at) => {
      const next = top[(at + 1) % 4];
      fill(pen, "#1f2630", lens.project(corner, next, next.with(2, 0), corner.with(2, 0)));
    });
    fill(pen, "#28313e", lens.project(...top));
    for (const [start, end, across] of [top.slice(0, 3), top.slice(1)]) {
      const [side, way] = [add(across, end, -1), add(end, start, -1)];
      const count = clamp(Math.round(Math.hypot(...way) / cell), 1, 200);
      const starts = Array.from({ length: count + 1 }, (_, line) => add(start, way, line / count));
      const rungs = starts.map((from) => lens.project(from, add(from, side)));
      stroke(pen, "#384455", 1, rungs);
    }
  }
}

/**
 * The root's path, and a line under each foot for as long as it was planted: one that slides draws a streak.
 * @param {CanvasRenderingContext2D} pen
 * @param {Lens} lens
 */
function drawTrails(pen, lens) {
  const { frames, at, scene } = view;
  for (const way of [1, -1]) {
    const path = [];
    /** @type {Vec[][][]} */
    const prints = scene.feet.map(() => []);
    for (let from = at; Math.abs(frames[from + way]?.time - frames[at].time) < TRAIL_SECONDS; from += way) {
      /** @param {number} bone */
      const stretch = (bone) => lens.project(inWorld(frames[from], bone), inWorld(frames[from + way], bone));
      path.push(stretch(0));
      scene.feet.forEach(({ bone }, foot) => {
        if (way < 0 && isPlanted(frames[from], foot) && isPlanted(frames[from + way], foot)) {
          prints[foot].push(stretch(bone).map(([x, y], end) => [x + end / 10, y]));
        }
      });
    }
    stroke(pen, way < 0 ? "#c9d1de" : "#667084", 1.5, path);
    prints.forEach((lines) => stroke(pen, "#4a9c6c", 6, lines));
  }
}

/** @type {(frame: Frame, foot: number) => boolean} */
const isPlanted = (frame, foot) => frame.contacts[foot] >= 0.9;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Lens} lens
 * @param {Frame} frame
 * @param {Detail} detail
 */
function drawTargets(pen, lens, frame, detail) {
  view.scene.feet.forEach(({ bone }, foot) => {
    const [ankle, radius] = [inWorld(frame, bone), camera.size / 16];
    const turns = Array.from({ length: 25 }, (_, step) => (step * Math.PI) / 12);
    const ring = turns.map((turn) => add(ankle, [Math.cos(turn), Math.sin(turn), 0], radius));
    if (isPlanted(frame, foot)) stroke(pen, "#7ee0a3", 2, [lens.project(...ring)]);
  });
  const reaches = detail.constraints.flatMap(({ name, target }) => (target ? [{ name, target }] : []));
  for (const { name, target } of [...reaches, ...detail.warps.map(([name, target]) => ({ name, target }))]) {
    for (const [x, y] of lens.project(placed(frame.place, target))) {
      const diamond = [0, 1, 2, 3, 4].map((side) => [
        x + 8 * Math.cos((side * Math.PI) / 2),
        y + 8 * Math.sin((side * Math.PI) / 2),
      ]);
      stroke(pen, "#ff6ad5", 2, [diamond]);
      drawLabel(pen, "#ff6ad5", name, x, y - 12);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawLabel(pen, colour, text, x, y) {
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = ["#14171c", colour, 4];
  pen.strokeText(text, x + 12, y);
  pen.fillText(text, x + 12, y);
}
