// A live plan: the page asks the command for steps, and keeps the last minute of what comes back.

const [LIVE_FPS, LIVE_FRAMES_KEPT, LIVE_MOST_STEPS] = [60, 3600, 30];

/** @typedef {string | {[order: string]: unknown}} Order One of `Order` in `session.rs`. */

const live = {
  /** @type {Order[]} */
  orders: [],
  /** @type {Set<string>} The codes of the keys that are down. */
  held: new Set(),
  isCrouching: false,
  /** Which plan the scene is of, and which compile the problems are. */
  plan: 0,
  compile: 0,
};

/** @param {Order} order */
function ask(order) {
  live.orders.push(order);
}

/** The keys that are down, as the mover takes them. Forward is away from the camera. */
function steering() {
  /** @type {(more: string, less: string) => number} */
  const axis = (more, less) => Number(live.held.has(more)) - Number(live.held.has(less));
  const [ahead, across, sine, cosine] = [
    axis("KeyW", "KeyS"),
    axis("KeyD", "KeyA"),
    Math.sin(camera.yaw),
    Math.cos(camera.yaw),
  ];
  return {
    stick: [ahead * cosine - across * sine, ahead * sine + across * cosine],
    turn: axis("KeyE", "KeyQ"),
    walks: live.held.has("ShiftLeft") || live.held.has("ShiftRight"),
    crouches: live.isCrouching,
  };
}

/** @param {number} steps */
async function takeSteps(steps) {
  const body = JSON.stringify({ plan: live.plan, steps, orders: live.orders.splice(0), steering: steering() });
  const response = await fetch("/step", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!response.ok) throw new Error(await response.text());
  const { head, frames } = readLines(await response.text());
  if (head.scene) {
    const isFirst = view.frames.length === 0;
    showScene(head.scene, frames);
    // From behind, forward on the keys is forward for the character.
    if (isFirst && head.offer.steers) lookFrom(180, 15);
    drawPanel(head.offer);
    timeline.count = 10 * LIVE_FPS;
  } else if (frames.length > 0) {
    const kept = [...view.frames, ...frames].slice(-LIVE_FRAMES_KEPT);
    // A scrub that began while these were on their way keeps its frame.
    const shown = steps > 0 && !view.isPlaying ? Math.max(0, kept.indexOf(view.frames[view.at])) : kept.length - 1;
    change({ frames: kept, at: shown });
    if (view.isPlaying) timeline.first = kept.length;
  }
  if (head.refusals.length > 0) {
    showProblems("That was refused", head.refusals);
    setTimeout(() => (live.compile = 0), 4000);
  } else if (head.compile !== live.compile) {
    if (!head.is_broken) showWarnings(head.problems);
    else showProblems(`The plan does not compile${head.plan ? ". The last good one is playing" : ""}`, head.problems);
    live.compile = head.compile;
  }
  live.plan = head.plan;
}

async function playLive() {
  bindings.push(
    [["w", "a", "s", "d"], "Move; with Shift, walk", () => {}],
    [["q", "e"], "Turn", () => {}],
    [["j"], "Jump", () => ask("jump")],
    [["x"], "Crouch or stand", ({ repeat }) => (live.isCrouching = live.isCrouching === repeat)],
  );
  addEventListener("keydown", (event) => isTaken(event) || live.held.add(event.code));
  addEventListener("keyup", (event) => live.held.delete(event.code));
  addEventListener("blur", () => live.held.clear());
  change({ isPlaying: true });
  /** @param {number} milliseconds */
  const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  for (let [last, asked, due] = [performance.now(), -Infinity, 0]; ;) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    due = view.isPlaying ? Math.min(LIVE_MOST_STEPS, due + ((now - last) / 1000) * LIVE_FPS * view.speed) : 0;
    last = now;
    // Even while paused, it asks now and then whether the plan has been saved.
    if (due < 1 && live.orders.length === 0 && now - asked < 200) continue;
    asked = now;
    try {
      await takeSteps(Math.floor(due));
    } catch (error) {
      showProblems(`poseplan view has stopped, or does not answer: ${error}`, []);
      Object.assign(live, { plan: 0, compile: 0 });
      await sleep(1000);
    }
    due %= 1;
  }
}
