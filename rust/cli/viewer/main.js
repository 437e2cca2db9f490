// Opens the run that the page holds, or a live plan, and draws whenever something has changed.

/**
 * The chosen bone and the camera carry over a reload.
 * @param {Scene} scene
 * @param {Frame[]} frames
 */
function showScene(scene, frames) {
  const isFirst = view.frames.length === 0;
  const chosen = scene.bones.findIndex(({ name }) => name === view.scene.bones[view.bone ?? -1]?.name);
  change({ scene, frames, at: 0, bone: chosen < 0 ? null : chosen });
  stage.skin?.release();
  Object.assign(stage, { skin: Skin.of(scene.mesh), hovered: null });
  Object.assign(timeline, { first: 0, count: frames.length, backdropKey: "" });
  byId("title").textContent = document.title = scene.title;
  byId("toggles").children[1].toggleAttribute("hidden", !stage.skin);
  byId("bones").replaceChildren(...scene.bones.map(({ name }) => new Option(name)));
  if (isFirst) lookFrom(VIEW_YAWS[0], VIEW_PITCHES[0]);
}

function draw() {
  requestAnimationFrame(draw);
  const frame = view.frames[view.at];
  if (!view.isStale || !frame) return;
  view.isStale = false;
  /** @type {Detail} */
  const detail = JSON.parse(frame.detail);
  drawStage(frame, detail);
  drawTimeline();
  drawInspector(frame, detail);
  drawToggles();
  const extras = [detail.lod > 0 ? `, LOD ${detail.lod}` : "", view.speed === 1 ? "" : `, at ${view.speed}×`];
  byId("clock").textContent = `frame ${frame.frame}, ${frame.time.toFixed(3)} s${extras.join("")}`;
  if (performance.getEntriesByType("mark").length === 0) performance.mark("first picture");
}

/** The address names the frame and the bone, so that a link leads to them. */
function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const bone = view.scene.bones.findIndex(({ name }) => name === wanted.get("bone"));
  seek(Number(wanted.get("frame")) - view.frames[0].frame || 0);
  change({ bone: bone < 0 ? null : bone });
}

function noteInAddress() {
  const bone = view.bone === null ? "" : `&bone=${encodeURIComponent(view.scene.bones[view.bone].name)}`;
  const hash = `#frame=${view.frames[view.at].frame}${bone}`;
  if (!view.isPlaying && hash !== location.hash) history.replaceState(null, "", hash);
}

/** @param {string} packed */
async function playRun(packed) {
  const { head, frames } = readLines(await inflate(packed));
  showScene(head.scene, frames);
  showWarnings(head.problems);
  followAddress();
  addEventListener("hashchange", followAddress);
  setInterval(noteInAddress, 500);
  for (let [last, ahead] = [performance.now(), 0]; ;) {
    const now = await new Promise(requestAnimationFrame);
    ahead = view.isPlaying ? ahead + clamp((now - last) / 1000, 0, 0.25) * view.speed : 0;
    last = now;
    let { at } = view;
    for (; view.isPlaying && frames[at + 1]?.time - frames[at].time <= ahead; at++)
      ahead -= frames[at + 1].time - frames[at].time;
    if (view.isPlaying) change({ at: view.at === frames.length - 1 ? 0 : at });
  }
}

listenToStage();
listenToTimeline();
listenToKeys();
new ResizeObserver(() => change()).observe(stage.canvas);
draw();
const packedRun = byId("run").textContent;
(packedRun ? playRun(packedRun) : playLive()).catch((error) => showProblems(`This page cannot be shown: ${error}`, []));
