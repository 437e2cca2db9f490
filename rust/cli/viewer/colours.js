// Who won each bone, and the colour that stands for them.

const PALETTE = ["#6cb6ff", "#ffa657", "#7ee0a3", "#d8a8ff", "#f2d45c", "#ff8fb1", "#5fd4d6", "#b5c76a", "#c99b7a"];
const GAP = { name: "the gap", colour: "#ff5a52" };

/** @type {Map<string, string>} */
const nameColours = new Map();

/** @param {string} name */
function layerColour(name) {
  return PALETTE[Math.max(0, view.scene.layers.indexOf(name)) % PALETTE.length];
}

/**
 * For clips, states and sections, which take their colours as they are first seen.
 * @param {string} name
 */
function nameColour(name) {
  if (!nameColours.has(name)) nameColours.set(name, PALETTE[nameColours.size % PALETTE.length]);
  return /** @type {string} */ (nameColours.get(name));
}

/**
 * For each bone, the override layer or clip with the most of its budget. A tie goes to the higher priority.
 * @param {Detail} detail
 */
function winners(detail) {
  const rivals = view.coloursClips
    ? detail.overrides.flatMap((layer) => layer.clips).map((clip) => ({ ...clip, colour: nameColour(clip.name) }))
    : detail.overrides.map((layer) => ({ ...layer, colour: layerColour(layer.name) }));
  return view.scene.bones.map((_, bone) => {
    let [winner, most] = [GAP, weightOn(detail.gap.held, bone) + weightOn(detail.gap.fallback, bone)];
    for (const rival of rivals) {
      const weight = weightOn(rival.weights, bone);
      if (weight > most) [winner, most] = [rival, weight];
    }
    return winner;
  });
}
