// A live plan's controls: a slider for each parameter, and a button for each montage.

/**
 * @typedef {object} Offer What can be asked of a live plan.
 * @property {boolean} steers
 * @property {string[]} bound The parameters that the mover sets.
 * @property {number[][]} values Each parameter's, now.
 * @property {string[]} montages
 * @property {string[]} slots
 * @property {string[]} tracks The tracks layers.
 * @property {string[]} clips
 */

/**
 * A slider, with a box for values beyond its ends.
 * @param {string} name
 * @param {number} value
 * @param {number[]} range
 * @param {string} step
 * @param {(value: number) => void} set
 */
function slider(name, value, [min, max], step, set) {
  /** @type {HTMLInputElement[]} */
  const inputs = [
    Object.assign(make("input"), { type: "range", min, max, step, value, ariaLabel: name }),
    Object.assign(make("input"), { type: "number", step, value, ariaLabel: `${name}, as a number` }),
  ];
  inputs.forEach((input, at) => {
    input.oninput = () => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      inputs[1 - at].value = String(+input.valueAsNumber.toFixed(3));
      set(input.valueAsNumber);
    };
  });
  return make("div", "row", ...inputs);
}

/**
 * @param {string} name
 * @param {string[]} choices
 */
function chooser(name, choices) {
  return Object.assign(make("select", "", ...choices.map((choice) => new Option(choice))), { ariaLabel: name });
}

/**
 * @param {Param} param
 * @param {number[]} value
 */
function paramControl({ name, type, range, choices, unit, description }, value) {
  /** @type {(part: number, to: number) => void} */
  const set = (part, to) => {
    value[part] = to;
    ask({ set: [name, [...value]] });
  };
  const label = Object.assign(make("label", "", name, make("span", "dim", unit && ` ${unit}`)), { title: description });
  if (type === "bool") {
    const box = Object.assign(make("input"), { type: "checkbox", checked: value[0] !== 0 });
    box.oninput = () => set(0, Number(box.checked));
    label.prepend(box, " ");
  } else if (type === "enum") {
    const list = Object.assign(chooser(name, choices), { selectedIndex: value[0] });
    list.onchange = () => {
      set(0, list.selectedIndex);
      list.blur();
    };
    label.append(make("div", "row", list));
  } else {
    const reach = Math.max(
      type === "integer" ? 10 : 1,
      ...value.map((part) => (Math.abs(part) > 1 ? 2 * Math.abs(part) : 0)),
    );
    const ends =
      range ??
      (type === "vector"
        ? [-Math.max(reach, 200), Math.max(reach, 200)]
        : [type === "rotation" || value[0] < 0 ? -reach : 0, reach]);
    const names = value.map((_, part) => (value.length > 1 ? `${name}.${"xyzw"[part]}` : name));
    label.append(
      ...names.map((it, part) =>
        slider(it, value[part], ends, type === "integer" ? "1" : "any", (to) => set(part, to)),
      ),
    );
  }
  return label;
}

/** @param {Offer} offer */
function drawPanel({ steers, bound, values, montages, slots, tracks, clips }) {
  const params = view.scene.params.flatMap((param, at) =>
    bound.includes(param.name) ? [] : [paramControl(param, values[at])],
  );
  const [clip, where] = [chooser("Clip", clips), chooser("Layer or slot", [...tracks, ...slots])];
  const play = () => {
    const isTrack = where.selectedIndex < tracks.length;
    const [name, place] = [clips[clip.selectedIndex], [...tracks, ...slots][where.selectedIndex]];
    ask(isTrack ? { track: [name, place] } : { montage: [name, place] });
  };
  /** @type {(title: string, isOffered: boolean, ...rows: Node[]) => Node[]} */
  const section = (title, isOffered, ...rows) => (isOffered ? [make("h3", "", title), ...rows] : []);
  byId("controls").hidden = false;
  byId("controls").replaceChildren(
    ...section(
      "Steering",
      steers,
      make("div", "dim", "W A S D to move, Shift to walk, Q E to turn, J to jump, X to crouch"),
    ),
    ...section("Parameters", params.length > 0, ...params),
    ...section(
      "Montages",
      montages.length > 0,
      ...montages.map((name) => button(name, () => ask({ montage: [name, null] }))),
    ),
    ...section(
      "Any clip",
      clips.length > 0 && where.length > 0,
      make("div", "row", clip, where),
      button("Play clip", play),
      button("Stop all", () => ask("stop")),
    ),
    ...section(
      "Plan",
      true,
      button("Compile again", () => ask("reload")),
    ),
  );
}
