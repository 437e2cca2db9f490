// The frame in words: one bone's budget stage by stage, the layers, the program and the values.

/**
 * @param {string} name
 * @param {number} weight
 * @param {string} colour
 * @param {string} className
 */
function share(name, weight, colour, className = "") {
  const bar = make("div");
  Object.assign(bar.style, { width: `${100 * clamp(weight, 0, 1)}%`, background: colour });
  const label = make("span", "", swatch(colour), name);
  return make("div", `share ${className}`, label, make("div", "bar", bar), make("span", "", weight.toFixed(3)));
}

/** @param {string} text */
function aside(text) {
  return make("div", "within dim", text);
}

/**
 * @param {Layer} layer
 * @param {number} bone
 * @param {string} terms
 */
function layerRows(layer, bone, terms) {
  const weight = weightOn(layer.weights, bone);
  const clips = layer.clips.filter((clip) => weightOn(clip.weights, bone) > 0);
  const why = weight === 0 && layer.notes.length === 0 ? ["it is masked or outranked on this bone"] : layer.notes;
  return [
    share(layer.name, weight, layerColour(layer.name), "layer"),
    ...[terms, ...why].map(aside),
    ...clips.map(({ name, time, weights }) =>
      share(
        `${name} at ${time.toFixed(3)} s`,
        weightOn(weights, bone),
        view.coloursClips ? nameColour(name) : layerColour(layer.name),
        "within",
      ),
    ),
  ];
}

/**
 * @param {Frame} frame
 * @param {Detail} detail
 * @param {number} bone
 */
function budgetOf(frame, { overrides, gap, additives, constraints }, bone) {
  const { bones } = view.scene;
  const overriding = overrides.flatMap((layer) => {
    const taken = overrides.reduce(
      (sum, it) => sum + (it.priority > layer.priority ? weightOn(it.weights, bone) : 0),
      0,
    );
    const left = Math.max(0, 1 - taken).toFixed(3);
    return layerRows(
      layer,
      bone,
      `priority ${layer.priority}, weight ${layer.weight.toFixed(3)}; ${left} was left for it`,
    );
  });
  const filling = [
    { name: "the held pose", weight: weightOn(gap.held, bone) },
    { name: `the fallback, ${gap.then}`, weight: weightOn(gap.fallback, bone) },
  ].flatMap(({ name, weight }) => (weight > 0 ? [share(name, weight, GAP.colour)] : []));
  const adding = additives.flatMap((layer) => layerRows(layer, bone, `weight ${layer.weight.toFixed(3)}`));
  /** @type {number[]} */
  const lineage = [];
  for (let up = /** @type {number | null} */ (bone); up !== null; up = bones[up].parent) lineage.push(up);
  const constraining = constraints.flatMap(({ name, kind, weight, bones: changed }) => {
    const nearest = lineage.find((it) => changed.includes(it));
    if (nearest === undefined) return [];
    const through = nearest === bone ? "" : `, through ${bones[nearest].name}`;
    return [share((name === kind ? name : `${name} (${kind})`) + through, weight, "#ff6ad5")];
  });
  /** @type {(title: string, rows: Node[]) => Node[]} */
  const step = (title, rows) => [make("h3", "", title), ...(rows.length > 0 ? rows : [aside("nothing")])];
  /** @type {(from: number, to: number, digits: number) => string} */
  const parts = (from, to, digits) =>
    [...boneOf(frame, bone).slice(from, to)].map((it) => it.toFixed(digits).padStart(8)).join(" ");
  return [
    make("h2", "", bones[bone].name),
    ...step("1 Override layers", overriding),
    ...step("2 Gap", filling),
    ...step("3 Additive layers", adding),
    ...step("4 Constraints", constraining),
    ...step("In component space", [
      make("pre", "", `position ${parts(0, 3, 2)}\nrotation ${parts(3, 7, 4)}\nscale    ${parts(7, 10, 3)}`),
    ]),
  ];
}

/**
 * @param {Frame} frame
 * @param {Detail} detail
 */
function drawInspector(frame, detail) {
  const { scene, bone } = view;
  byId("budget").replaceChildren(...(bone === null ? [] : budgetOf(frame, detail, bone)));
  const reports = [
    ...frame.diagnostics.map((text) => make("div", "error", text)),
    ...frame.events.map((text) => make("div", "warning", text)),
    ...frame.markers.map((text) => make("div", "", `marker ${text}`)),
    ...detail.montages.map((text) => make("div", "", text)),
  ];
  byId("reports").replaceChildren(
    make("h3", "", "This frame"),
    ...(reports.length > 0 ? reports : [aside("no events")]),
  );

  const layers = [...detail.overrides, ...detail.additives].flatMap(({ name, weight, notes, nodes, clips }) => {
    const playing = nodes.length > 0 ? nodes : clips.map((clip) => `${clip.name} at ${clip.time.toFixed(3)} s`);
    return [`${name}, weight ${weight.toFixed(3)}`, ...[...notes, ...playing].map((line) => `  ${line}`)];
  });
  const params = scene.params.map(({ name, choices }, at) => [
    name,
    choices[detail.params[at][0]] ?? detail.params[at].join(", "),
  ]);
  const curves = scene.curves.map((name, at) => [`curve("${name}")`, frame.curves[at]]);
  byId("graph").textContent = [...layers, detail.searches].join("\n");
  byId("program").textContent = detail.program.map((line, at) => `${String(at).padStart(2)}  ${line}`).join("\n");
  byId("values").textContent = [...params, ...detail.variables, ...curves].map((pair) => pair.join(" = ")).join("\n");
}

/**
 * @param {string} heading
 * @param {Problem[]} problems
 */
function showProblems(heading, problems) {
  const rows = problems.flatMap(({ severity, code, message, file, line, column, suggestion, remedy, text }) => {
    const place = [file, line, column].filter((part) => part !== null).join(":");
    const cause = suggestion ? `${message}; did you mean \`${suggestion}\`?` : message;
    const excerpt =
      text === undefined
        ? []
        : [make("pre", "", `${text}\n${text.slice(0, (column ?? 1) - 1).replace(/[^\t]/g, " ")}^`)];
    return [make("p", severity, `${place}: ${severity}[${code}]: ${cause}`), ...excerpt, make("div", "dim", remedy)];
  });
  const open = problems.length === 0 || problems.some((problem) => problem.severity === "error");
  const box = Object.assign(make("details", "", make("summary", "", heading), ...rows), { open });
  byId("problems").replaceChildren(...(heading ? [box] : []));
}

/** @param {Problem[]} warnings */
function showWarnings(warnings) {
  showProblems(warnings.length > 0 ? `Warnings: ${warnings.length}` : "", warnings);
}
