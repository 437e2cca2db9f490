// The keyboard, and the buttons that do the same.

/** @typedef {[keys: string[], words: string, action: (event: KeyboardEvent, which: number) => void]} Binding */
/** @typedef {"coloursClips" | "showsMesh" | "showsBones" | "showsGuides" | "follows"} Toggle */

/** @type {[key: string, label: string, words: string, setting: Toggle][]} */
const TOGGLES = [
  ["c", "By clip", "Colour by clip, or by layer", "coloursClips"],
  ["m", "Mesh", "Show the mesh", "showsMesh"],
  ["b", "Bones", "Show the bones over the mesh", "showsBones"],
  ["g", "Guides", "Show the path, contacts and targets", "showsGuides"],
  ["f", "Follow", "Follow the character", "follows"],
];

const [VIEW_YAWS, VIEW_PITCHES] = [
  [35, 0, 90, 180],
  [12, 0, 0, 89],
];

/** @type {Binding[]} */
const bindings = [
  [[" "], "Play or pause", () => togglePlaying()],
  [
    ["ArrowLeft", "ArrowRight"],
    "A frame; with Shift, ten",
    (event, which) => seek(view.at + (2 * which - 1) * (event.shiftKey ? 10 : 1)),
  ],
  [["[", "]"], "The last or next event or change of state", (_, which) => seekHappening(2 * which - 1)],
  [["Home", "End"], "The first or last frame", (_, which) => seek(which * view.frames.length)],
  [[",", "."], "Slower or faster", (_, which) => change({ speed: clamp(view.speed * (which ? 2 : 0.5), 1 / 16, 4) })],
  [["-", "=", "+"], "Zoom the timeline; or use the wheel", (_, which) => zoomTimeline(which ? 0.5 : 2)],
  [
    ["ArrowUp", "ArrowDown"],
    "The bone before or after",
    (_, which) => change({ bone: clamp((view.bone ?? -1) + 2 * which - 1, 0, view.scene.bones.length - 1) }),
  ],
  [["/"], "Find a bone", () => byId("find").focus()],
  [["Escape"], "No bone", () => change({ bone: null })],
  [
    ["0", "1", "2", "3"],
    "Look from a corner, the front, the side, above",
    (_, which) => lookFrom(VIEW_YAWS[which], VIEW_PITCHES[which]),
  ],
  ...TOGGLES.map(
    ([key, , words, setting]) => /** @type {Binding} */ ([[key], words, () => change({ [setting]: !view[setting] })]),
  ),
  [["?"], "These keys", () => toggleHelp()],
];

function togglePlaying() {
  change({ isPlaying: !view.isPlaying });
}

function toggleHelp() {
  const rows = bindings.flatMap(([keys, words]) => [
    make("kbd", "", keys.map((key) => key.replace(" ", "Space").replace("Arrow", "")).join(" ")),
    make("span", "", words),
  ]);
  byId("help").replaceChildren(...rows, make("kbd", "", "Drag"), make("span", "", "Orbit; with Shift, pan"));
  byId("help").hidden = !byId("help").hidden;
}

/**
 * Whether the focused control needs this key for itself.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (target instanceof HTMLInputElement && ["text", "number"].includes(target.type)) return true;
  return (
    target instanceof HTMLElement && target.matches("input, select, button, summary") && /^( |Arrow|Home|End)/.test(key)
  );
}

function drawToggles() {
  byId("play").textContent = view.isPlaying ? "Pause" : "Play";
  TOGGLES.forEach(([, , , setting], at) => (byId("toggles").children[at].ariaPressed = String(view[setting])));
}

/**
 * On a layout without Latin letters, a letter is known by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (key.length !== 1) return key;
  return (key > "~" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

function listenToKeys() {
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key === "Escape" && isTaken(event) && event.target instanceof HTMLElement) return event.target.blur();
    const binding = bindings.find(([keys]) => keys.includes(key));
    if (!binding || isTaken(event) || view.frames.length === 0) return;
    event.preventDefault();
    binding[2](event, binding[0].indexOf(key));
  });
  // After a click the keys go back to the viewer, so that Space plays and does not press that button again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLElement && target.matches("button, summary, [type=range], [type=checkbox]"))
      target.blur();
  });
  const find = /** @type {HTMLInputElement} */ (byId("find"));
  find.onchange = () => {
    const [names, wanted] = [view.scene.bones.map(({ name }) => name.toLowerCase()), find.value.toLowerCase()];
    const bone = names.includes(wanted) ? names.indexOf(wanted) : names.findIndex((name) => name.includes(wanted));
    if (bone < 0 || wanted === "") return;
    change({ bone });
    find.value = "";
    find.blur();
  };
  byId("play").onclick = togglePlaying;
  byId("back").onclick = () => seek(view.at - 1);
  byId("forward").onclick = () => seek(view.at + 1);
  const toggles = TOGGLES.map(([key, label, words, setting]) =>
    Object.assign(
      button(label, () => change({ [setting]: !view[setting] })),
      { title: `${words} (${key})` },
    ),
  );
  byId("toggles").append(...toggles, button("Keys ?", toggleHelp));
}
