// The skinned mesh, in WebGL. Without WebGL there is only the skeleton.

const SKIN_VERTEX_SHADER = `#version 300 es
uniform highp sampler2D palette;
uniform vec3 lens;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 joints;
layout(location = 3) in vec4 weights;
out vec3 seen, facing, tint;
void main() {
  mat4 skin = mat4(0);
  for (int at = 0; at < 4; at++) {
    int joint = int(joints[at]);
    for (int row = 0; row < 4; row++) {
      skin[row] += weights[at] * texelFetch(palette, ivec2(joint % 64 * 4 + row, joint / 64), 0);
    }
  }
  seen = (vec4(position, 1) * skin).xyz;
  facing = (vec4(normal, 0) * skin).xyz;
  tint = skin[3].rgb;
  gl_Position = vec4(seen.xy * lens.xy, seen.z - 2.0 * lens.z, seen.z);
}`;

const SKIN_FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 seen, facing, tint;
out vec4 colour;
void main() {
  vec3 face = cross(dFdx(seen), dFdy(seen));
  vec3 normal = normalize(dot(facing, facing) > 0.0 ? facing : face);
  colour = vec4(tint * (0.22 + 0.6 * abs(dot(normal, vec3(-0.36, 0.48, -0.8)))), 1);
}`;

/** Joints in a row of the palette. Each has three rows of a matrix, and a colour. */
const PALETTE_WIDTH = 64;

class Skin {
  /** @param {Surface | null} mesh */
  static of(mesh) {
    const gl = mesh && make("canvas").getContext("webgl2");
    return mesh && gl && new Skin(gl, mesh);
  }

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Surface} mesh
   */
  constructor(gl, mesh) {
    this.gl = gl;
    this.mesh = mesh;
    const program = gl.createProgram();
    for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, kind === gl.VERTEX_SHADER ? SKIN_VERTEX_SHADER : SKIN_FRAGMENT_SHADER);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.lens = gl.getUniformLocation(program, "lens");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(mesh.vertices), gl.STATIC_DRAW);
    [0, 3, 6, 10].forEach((start, at) => {
      gl.enableVertexAttribArray(at);
      gl.vertexAttribPointer(at, at < 2 ? 3 : 4, gl.FLOAT, false, 4 * VERTEX_LENGTH, 4 * start);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(mesh.triangles), gl.STATIC_DRAW);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.enable(gl.DEPTH_TEST);
    this.rows = Math.ceil(mesh.joints.length / PALETTE_WIDTH);
    this.palette = new Float32Array(16 * PALETTE_WIDTH * this.rows);
  }

  /** A browser allows only a few contexts, and every reload makes one. */
  release() {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Lens} lens
   * @param {Frame} frame
   * @param {string[]} colours For each bone.
   */
  draw(pen, lens, frame, colours) {
    const { gl, mesh, palette } = this;
    mesh.joints.forEach(({ bone, bind }, joint) => {
      // Made in double precision and relative to the eye, so that it is steady far from the origin.
      const origin = bind.slice(12);
      const start = lens.seen(inWorld(frame, bone, origin));
      const axes = [0, 4, 8].map((at) => add(lens.seen(inWorld(frame, bone, add(origin, bind.slice(at)))), start, -1));
      const rows = [0, 1, 2].flatMap((row) => [...axes, start].map((column) => column[row]));
      const tint = [1, 3, 5].map((at) => parseInt(colours[bone].slice(at, at + 2), 16) / 255);
      palette.set([...rows, ...tint], 16 * joint);
    });
    const { width, height } = pen.canvas;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 4 * PALETTE_WIDTH, this.rows, 0, gl.RGBA, gl.FLOAT, palette);
    gl.uniform3f(this.lens, (2 * lens.focal) / lens.width, (2 * lens.focal) / lens.height, lens.near);
    gl.drawElements(gl.TRIANGLES, mesh.triangles.length, gl.UNSIGNED_INT, 0);
    pen.drawImage(gl.canvas, 0, 0, lens.width, lens.height);
  }
}
