// What the command sends: a line of JSON for the scene, then three for each frame. `src/commands/view` writes them.

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {{name: string, parent: number | null}[]} bones
 * @property {string[]} layers
 * @property {string[]} curves
 * @property {Param[]} params
 * @property {{bone: number, source: string}[]} feet
 * @property {number[][][]} ground The four corners of each piece's top.
 * @property {Surface | null} mesh
 */

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} type
 * @property {number[] | null} range
 * @property {string[]} choices
 * @property {string} unit
 * @property {string} description
 */

/**
 * @typedef {object} Surface
 * @property {number[]} vertices Each has a position, a normal, four joints and four weights.
 * @property {number[]} triangles
 * @property {{bone: number, bind: number[]}[]} joints
 */

/**
 * @typedef {object} Problem
 * @property {string} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} file
 * @property {number | null} line
 * @property {number | null} column
 * @property {string | null} suggestion
 * @property {string} remedy
 * @property {string} [text] The line that it is on.
 */

/**
 * @typedef {object} Frame
 * @property {number} frame
 * @property {number} time
 * @property {number[]} place Component space in the world: translation, rotation and scale.
 * @property {() => Float32Array} pose The same ten numbers for each bone, in component space.
 * @property {number[]} weights Each layer's, on the bone where it is most.
 * @property {Record<string, string>} states By lane.
 * @property {Record<string, string>} sections By lane.
 * @property {string[]} markers
 * @property {string[]} events
 * @property {string[]} diagnostics
 * @property {number[]} contacts
 * @property {number[]} curves
 * @property {string} detail A `Detail`, which is parsed only while its frame is shown.
 */

/** @typedef {number[]} Runs A weight for each bone, as pairs of a count and a value. */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {number} priority
 * @property {number} weight
 * @property {Runs} weights
 * @property {{name: string, time: number, weights: Runs}[]} clips
 * @property {string[]} notes
 * @property {string[]} nodes
 */

/**
 * @typedef {object} Detail
 * @property {number} lod
 * @property {Layer[]} overrides
 * @property {{held: Runs, fallback: Runs, then: string}} gap
 * @property {Layer[]} additives
 * @property {{name: string, kind: string, weight: number, bones: number[], target: number[] | null}[]} constraints
 * @property {string[]} program
 * @property {string[]} montages
 * @property {string} searches Motion matching's, in words.
 * @property {[string, number[]][]} warps
 * @property {number[][]} params
 * @property {[string, number][]} variables
 */

/** How many of a surface's numbers each vertex has. */
const VERTEX_LENGTH = 14;

/** What one step of each of a bone's numbers is worth. */
const POSE_UNITS = [1e-2, 1e-2, 1e-2, 1e-4, 1e-4, 1e-4, 1e-4, 1e-6, 1e-6, 1e-6];

/**
 * @param {string} text
 * @returns {{head: any, frames: Frame[]}}
 */
function readLines(text) {
  const lines = text.split("\n");
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Float32Array[]} */
  const poses = [];
  /** @type {number[]} */
  const sums = [];
  /**
   * Each pose comes as its difference from the one before. They are most of the data, so they wait until they are seen.
   * @param {number} frame
   */
  const poseAt = (frame) => {
    while (poses.length <= frame) {
      const differences = JSON.parse(lines[3 * poses.length + 3]);
      const pose = new Float32Array(differences.length);
      for (let part = 0; part < pose.length; part++) {
        sums[part] = (sums[part] ?? 0) + differences[part];
        pose[part] = sums[part] * POSE_UNITS[part % 10];
      }
      poses.push(pose);
    }
    return poses[frame];
  };
  for (let at = 0; 3 * at + 3 < lines.length; at++) {
    frames.push(Object.assign(JSON.parse(lines[3 * at + 1]), { detail: lines[3 * at + 2], pose: () => poseAt(at) }));
  }
  return { head: JSON.parse(lines[0]), frames };
}

/** @param {string} base64 */
function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

/**
 * @param {Runs} runs
 * @param {number} bone
 */
function weightOn(runs, bone) {
  for (let at = 0, end = 0; at < runs.length; at += 2) {
    if (bone < (end += runs[at])) return runs[at + 1];
  }
  return 0;
}
