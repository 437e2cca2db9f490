// What is being looked at. Everything that changes it asks for a redraw.

const view = {
  /** @type {Scene} */
  scene: { title: "", bones: [], layers: [], curves: [], params: [], feet: [], ground: [], mesh: null },
  /** @type {Frame[]} */
  frames: [],
  /** A place in `frames`. */
  at: 0,
  /** @type {number | null} */
  bone: null,
  isPlaying: false,
  speed: 1,
  coloursClips: false,
  showsMesh: true,
  showsBones: true,
  showsGuides: true,
  follows: true,
  isStale: true,
};

/** @param {Partial<typeof view>} changes */
function change(changes = {}) {
  Object.assign(view, changes, { isStale: true });
}

/** @param {number} at */
function seek(at) {
  change({ at: clamp(Math.round(at), 0, view.frames.length - 1), isPlaying: false });
}
