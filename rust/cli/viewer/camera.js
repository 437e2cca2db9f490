// A camera that orbits a point.

const camera = {
  /** The way that it looks, in radians. */
  yaw: 0,
  pitch: 0,
  distance: 1,
  /** The character's, in centimetres. */
  size: 1,
  /** From the character's place to what it looks at. */
  offset: [0, 0, 0],
  anchor: [0, 0, 0],
};

/**
 * Enough of the mesh to frame it, each vertex on its strongest bone alone.
 * @param {Frame} frame
 */
function someVertices(frame) {
  const { vertices = [], joints = [] } = view.scene.mesh ?? {};
  const count = vertices.length / VERTEX_LENGTH;
  return Array.from({ length: Math.min(count, 500) }, (_, at) => {
    const start = VERTEX_LENGTH * Math.floor(at * Math.max(1, count / 500));
    const { bone, bind } = joints[vertices[start + 6]];
    return inWorld(
      frame,
      bone,
      [0, 1, 2].reduce((sum, axis) => add(sum, bind.slice(4 * axis), vertices[start + axis]), bind.slice(12)),
    );
  });
}

/**
 * Frames the character from one side of its own.
 * @param {number} degrees From the front.
 * @param {number} pitch In degrees, downwards.
 */
function lookFrom(degrees, pitch) {
  const frame = view.frames[view.at];
  const points = [...view.scene.bones.map((_, bone) => inWorld(frame, bone)), ...someVertices(frame)].map((point) =>
    add(point, frame.place, -1),
  );
  const [least, most] = [Math.min, Math.max].map((end) =>
    [0, 1, 2].map((axis) => end(...points.map((it) => it[axis]))),
  );
  const [extent, facing] = [add(most, least, -1), turned(frame.place, [0, 1, 0])];
  camera.size = Math.hypot(...extent) || 100;
  camera.offset = add(least, extent, 0.5);
  camera.anchor = frame.place;
  camera.distance = 2.1 * camera.size;
  camera.yaw = Math.atan2(-facing[1], -facing[0]) + (degrees * Math.PI) / 180;
  camera.pitch = (pitch * Math.PI) / 180;
  change();
}

/** The camera's right, up and forward. */
function cameraAxes() {
  const { yaw, pitch } = camera;
  const forward = [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch)];
  const right = [-Math.sin(yaw), Math.cos(yaw), 0];
  return [right, cross(forward, right), forward];
}

/** The camera as it is now, for a picture of some size. */
class Lens {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.axes = cameraAxes();
    this.target = add(camera.anchor, camera.offset);
    this.eye = add(this.target, this.axes[2], -camera.distance);
    this.focal = 1.7 * Math.min(width, height);
    this.near = camera.distance / 50;
  }

  /**
   * Right, up and depth from the eye.
   * @param {Vec} point
   */
  seen(point) {
    const ray = add(point, this.eye, -1);
    return this.axes.map((axis) => dot(axis, ray));
  }

  /**
   * A line or an outline in pixels, without what is behind the camera.
   * @param {Vec[]} points
   */
  project(...points) {
    const seen = points.map((point) => this.seen(point));
    const kept = seen.flatMap((point, at) => {
      const next = seen[(at + 1) % seen.length];
      const isInFront = point[2] >= this.near;
      if (isInFront === next[2] >= this.near) return isInFront ? [point] : [];
      const crossing = add(point, add(next, point, -1), (this.near - point[2]) / (next[2] - point[2]));
      return isInFront ? [point, crossing] : [crossing];
    });
    return kept.map(([x, y, z]) => [this.width / 2 + (this.focal * x) / z, this.height / 2 - (this.focal * y) / z, z]);
  }
}
