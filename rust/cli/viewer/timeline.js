// The timeline: a lane for each thing that changes, and the pointer on it.

const [LABEL_WIDTH, LANE_HEIGHT] = [170, 17];

/**
 * @typedef {object} Lane
 * @property {string} group
 * @property {string} name
 * @property {string} [colour]
 * @property {(frame: Frame) => number} [value] Drawn as an area.
 * @property {(frame: Frame) => string | undefined} [span] Drawn as named stretches.
 * @property {(frame: Frame) => string[]} [ticks]
 */

const timeline = {
  canvas: /** @type {HTMLCanvasElement} */ (byId("timeline")),
  /** The lanes without the playhead, which change far less often. */
  backdrop: make("canvas"),
  backdropKey: "",
  /** The first frame in sight, and how many are. */
  first: 0,
  count: 1,
};

/** @returns {Lane[]} */
function lanesOf() {
  const { scene, frames } = view;
  /** @type {(group: string, key: "states" | "sections") => Lane[]} */
  const spans = (group, key) =>
    [...new Set(frames.flatMap((frame) => Object.keys(frame[key])))].map((name) => ({
      group,
      name,
      span: (frame) => (Object.hasOwn(frame[key], name) ? frame[key][name] : undefined),
    }));
  /** @type {(group: string, key: "weights" | "contacts" | "curves", names: string[], colour?: string) => Lane[]} */
  const areas = (group, key, names, colour) =>
    names.map((name, at) => ({ group, name, colour: colour ?? layerColour(name), value: (frame) => frame[key][at] }));
  const feet = scene.feet.map(({ bone, source }) => `${scene.bones[bone].name}, by ${source}`);
  return [
    ...areas("layer", "weights", scene.layers),
    ...spans("state", "states"),
    ...spans("montage", "sections"),
    { group: "markers", name: "", colour: "#98a2b3", ticks: (frame) => frame.markers },
    { group: "events", name: "", colour: "#f2d45c", ticks: (frame) => frame.events },
    { group: "diagnostics", name: "", colour: "#ff7b72", ticks: (frame) => frame.diagnostics },
    ...areas("contact", "contacts", feet, "#4a9c6c"),
    ...areas("curve", "curves", scene.curves, "#667084"),
  ];
}

/** @param {number} at A place in the frames. */
function pixelOf(at) {
  return LABEL_WIDTH + ((at - timeline.first) / timeline.count) * (timeline.canvas.clientWidth - LABEL_WIDTH);
}

/** @param {number} x */
function frameUnder(x) {
  return timeline.first + ((x - LABEL_WIDTH) / (timeline.canvas.clientWidth - LABEL_WIDTH)) * timeline.count;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
function writeWithin(pen, text, from, to) {
  if (to - from < 16) return;
  pen.save();
  pen.beginPath();
  pen.rect(from, 0, to - from - 2, LANE_HEIGHT);
  pen.clip();
  pen.fillText(text, from + 3, LANE_HEIGHT / 2);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen With its origin at the lane's top.
 * @param {Lane} lane
 * @param {Frame[]} frames Those in sight.
 * @param {(at: number) => number} x
 */
function drawLane(pen, { value, span, ticks, colour = "" }, frames, x) {
  if (value) {
    const values = frames.map(value);
    const [least, most] = values.reduce(([low, high], it) => [Math.min(low, it), Math.max(high, it)], [0, 1]);
    /** @param {number} it */
    const y = (it) => LANE_HEIGHT - 1 - ((it - least) / (most - least)) * (LANE_HEIGHT - 3);
    const corners = values.flatMap((it, at) =>
      it === values[at - 1]
        ? []
        : [
            [x(at), y(values[at - 1] ?? 0)],
            [x(at), y(it)],
          ],
    );
    const end = x(values.length);
    fill(pen, colour, [...corners, [end, y(values.at(-1) ?? 0)], [end, y(0)]]);
  }
  for (let from = 0, to = 0; span && from < frames.length; from = to) {
    const name = span(frames[from]);
    while (to < frames.length && span(frames[to]) === name) to++;
    if (name === undefined) continue;
    pen.fillStyle = nameColour(name);
    pen.fillRect(x(from), 1, Math.max(1, x(to) - x(from) - 1), LANE_HEIGHT - 2);
    pen.fillStyle = "#14171c";
    writeWithin(pen, name, x(from), x(to));
  }
  const marked = frames.flatMap((frame, at) => (ticks?.(frame).length ? [{ at, text: ticks(frame).join(", ") }] : []));
  marked.forEach(({ at, text }, place) => {
    pen.fillStyle = colour;
    pen.fillRect(x(at), 2, 2, LANE_HEIGHT - 4);
    const end = x(marked[place + 1]?.at ?? frames.length);
    if (end - x(at) > 40) writeWithin(pen, text, x(at) + 2, end);
  });
}

/** @param {number} width */
function drawBackdrop(width) {
  const lanes = lanesOf();
  const height = (lanes.length + 1) * LANE_HEIGHT;
  const pen = freshPen(timeline.backdrop, width, height);
  const frames = view.frames.slice(timeline.first, timeline.first + timeline.count);
  /** @param {number} at */
  const x = (at) => pixelOf(timeline.first + at);
  const least = (80 * timeline.count) / Math.max(1, width - LABEL_WIDTH);
  const gap = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600].find((it) => it >= least) ?? 18000;
  pen.fillStyle = "#98a2b3";
  frames.forEach(({ frame, time }, at) => {
    if (frame % gap !== 0) return;
    pen.fillRect(x(at), 3, 1, LANE_HEIGHT - 3);
    pen.fillText(`${+time.toFixed(2)} s`, x(at) + 4, LANE_HEIGHT / 2);
  });
  lanes.forEach((lane, at) => {
    pen.translate(0, LANE_HEIGHT);
    pen.fillStyle = at % 2 ? "#1d2128" : "#181b21";
    pen.fillRect(0, 0, width, LANE_HEIGHT);
    pen.fillStyle = "#98a2b3";
    writeWithin(pen, lane.group, 7, LABEL_WIDTH);
    pen.fillStyle = "#e6e9ef";
    writeWithin(pen, lane.name, 62, LABEL_WIDTH);
    drawLane(pen, lane, frames, x);
  });
  timeline.canvas.style.height = `${height}px`;
}

function drawTimeline() {
  const { canvas, backdrop } = timeline;
  const { frames, at } = view;
  if (at < timeline.first || at >= timeline.first + timeline.count) timeline.first = at - (timeline.count >> 1);
  timeline.first = clamp(timeline.first, 0, Math.max(0, frames.length - timeline.count));
  const key = [canvas.clientWidth, devicePixelRatio, timeline.first, timeline.count, frames.at(-1)?.frame].join();
  if (key !== timeline.backdropKey) drawBackdrop(canvas.clientWidth);
  timeline.backdropKey = key;
  const pen = freshPen(canvas, canvas.clientWidth, canvas.clientHeight);
  pen.drawImage(backdrop, 0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.fillStyle = "#ffffff30";
  pen.fillRect(pixelOf(at), 0, pixelOf(at + 1) - pixelOf(at), canvas.clientHeight);
  pen.fillStyle = "#ffffff";
  pen.fillRect(pixelOf(at), 0, 1.5, canvas.clientHeight);
}

/** @param {number} factor Below 1 zooms in, about the playhead. */
function zoomTimeline(factor) {
  const count = clamp(Math.round(timeline.count * factor), 10, Math.max(10, view.frames.length));
  timeline.first = Math.round(view.at - ((view.at - timeline.first) * count) / timeline.count);
  timeline.count = count;
  change();
}

/**
 * Goes to the next frame at which something happens.
 * @param {number} way 1 or −1.
 */
function seekHappening(way) {
  const { frames } = view;
  /** @param {Frame | undefined} frame */
  const standing = (frame) => JSON.stringify([frame?.states, frame?.sections, frame?.weights.map(Math.sign)]);
  let at = view.at + way;
  for (; frames[at]; at += way) {
    if (frames[at].events.length + frames[at].diagnostics.length > 0) break;
    if (standing(frames[at]) !== standing(frames[at - 1])) break;
  }
  seek(at);
}

function listenToTimeline() {
  const { canvas } = timeline;
  /** @param {PointerEvent} event */
  const scrub = (event) =>
    seek(clamp(Math.floor(frameUnder(event.offsetX)), timeline.first - 1, timeline.first + timeline.count));
  canvas.onpointerdown = (event) => {
    if (event.offsetX < LABEL_WIDTH) return;
    canvas.setPointerCapture(event.pointerId);
    scrub(event);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && scrub(event);
  canvas.onwheel = (event) => {
    // Over the names, the wheel scrolls the lanes.
    if (event.offsetX < LABEL_WIDTH) return;
    event.preventDefault();
    zoomTimeline(1.3 ** Math.sign(event.deltaY));
  };
}
