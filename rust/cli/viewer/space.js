// Vectors and transforms in Unreal's space: centimetres, Z up, left-handed.

/** @typedef {number[]} Vec */
/** @typedef {number[] | Float32Array} Transform Translation, rotation and scale. */

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vec, b: Vec) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {Transform} by
 * @param {Vec} vector
 */
function turned(by, vector) {
  const axis = [by[3], by[4], by[5]];
  const scaled = [vector[0] * by[7], vector[1] * by[8], vector[2] * by[9]];
  return add(scaled, cross(axis, add(cross(axis, scaled), scaled, by[6])), 2);
}

/** @type {(by: Transform, point: Vec) => Vec} */
const placed = (by, point) => add([by[0], by[1], by[2]], turned(by, point));
/** @type {(frame: Frame, bone: number) => Float32Array} */
const boneOf = (frame, bone) => frame.pose().subarray(10 * bone, 10 * bone + 10);
/** @type {(frame: Frame, bone: number, point?: Vec) => Vec} */
const inWorld = (frame, bone, point = [0, 0, 0]) => placed(frame.place, placed(boneOf(frame, bone), point));
