// The picture of the character, and the pointer on it.

const stage = {
  canvas: /** @type {HTMLCanvasElement} */ (byId("stage")),
  /** @type {Skin | null} */
  skin: null,
  /** @type {(Vec | undefined)[]} Each joint's pixel and depth, as last drawn. */
  joints: [],
  /** @type {number | null} */
  hovered: null,
};

/**
 * @param {Frame} frame
 * @param {Detail} detail
 */
function drawStage(frame, detail) {
  const { clientWidth, clientHeight } = stage.canvas;
  if (view.follows) camera.anchor = frame.place;
  const [pen, lens] = [freshPen(stage.canvas, clientWidth, clientHeight), new Lens(clientWidth, clientHeight)];
  const won = winners(detail);
  const colours = won.map((winner) => winner.colour);
  const skin = view.showsMesh ? stage.skin : null;
  pen.lineCap = pen.lineJoin = "round";
  stage.joints = view.scene.bones.map((_, bone) => lens.project(inWorld(frame, bone))[0]);
  drawGround(pen, lens);
  if (view.showsGuides) drawTrails(pen, lens);
  skin?.draw(
    pen,
    lens,
    frame,
    colours.map((colour, bone) => (bone === view.bone ? "#ffffff" : colour)),
  );
  if (view.showsBones || !skin) drawBones(pen, colours, detail, skin ? 0 : (lens.focal * camera.size) / 50);
  if (view.showsGuides) drawTargets(pen, lens, frame, detail);
  for (const bone of new Set([view.bone, stage.hovered])) {
    const joint = bone === null ? undefined : stage.joints[bone];
    if (bone === null || !joint) continue;
    drawDisc(pen, joint, 6, colours[bone], "#ffffff");
    drawLabel(pen, "#ffffff", view.scene.bones[bone].name, joint[0], joint[1]);
  }
  const legend = [...new Map(won.map(({ name, colour }) => [name, colour]))];
  byId("legend").replaceChildren(...legend.map(([name, colour]) => make("div", "", swatch(colour), name)));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Vec} pixel
 * @param {number} radius
 * @param {string} colour
 * @param {string} rim
 */
function drawDisc(pen, [x, y], radius, colour, rim) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, rim, 1.5];
  pen.fill();
  pen.stroke();
}

/** Each limb, from the bone that turns it to a child's joint. The line from the root to the hips is no limb. */
function limbs() {
  return view.scene.bones.flatMap(({ parent }, bone) => {
    const [from, to] = [parent === null ? undefined : stage.joints[parent], stage.joints[bone]];
    return parent !== null && from && to ? [{ bone: parent, from, to }] : [];
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} colours
 * @param {Detail} detail
 * @param {number} girth A limb's width in pixels, times its depth.
 */
function drawBones(pen, colours, detail, girth) {
  for (const { bone, from, to } of limbs().sort((a, b) => b.from[2] + b.to[2] - a.from[2] - a.to[2])) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const width = bone === 0 ? 1 : Math.max(1.5, Math.min(girth / from[2], length / 2.5));
    stroke(pen, "#14171c", width + 2, [[from, to]]);
    stroke(pen, bone === view.bone ? "#ffffff" : colours[bone], width, [[from, to]]);
  }
  const constrained = new Set(detail.constraints.flatMap(({ weight, bones }) => (weight > 0 ? bones : [])));
  stage.joints.forEach((joint, bone) => {
    if (joint && constrained.has(bone)) drawDisc(pen, joint, 3.5, colours[bone], "#ff6ad5");
    else if (joint) drawDisc(pen, joint, 1.5, colours[bone], "#14171c50");
  });
}

/**
 * A joint under the pointer, or else the bone of a limb that is.
 * @param {MouseEvent} event
 */
function pickBone({ offsetX: x, offsetY: y }) {
  const joints = stage.joints.flatMap((joint, bone) => (joint ? [{ bone, from: joint, to: joint }] : []));
  for (const [candidates, reach] of /** @type {const} */ ([
    [joints, 7],
    [limbs(), 16],
  ])) {
    const misses = candidates.map(({ bone, from, to }) => {
      const [way, pointer] = [add(to, from, -1).with(2, 0), [x - from[0], y - from[1], 0]];
      return { bone, miss: Math.hypot(...add(pointer, way, -clamp(dot(pointer, way) / dot(way, way) || 0, 0, 1))) };
    });
    const [nearest] = misses.sort((a, b) => a.miss - b.miss);
    if (nearest?.miss < reach) return nearest.bone;
  }
  return null;
}

function listenToStage() {
  const { canvas } = stage;
  let dragged = 0;
  canvas.onpointerdown = (event) => {
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const { movementX, movementY, buttons, shiftKey } = event;
    dragged += Math.hypot(movementX, movementY);
    if (buttons === 0) {
      const hovered = pickBone(event);
      if (hovered === stage.hovered) return;
      stage.hovered = hovered;
    } else if (buttons === 1 && !shiftKey) {
      camera.yaw += movementX / 150;
      camera.pitch = clamp(camera.pitch + movementY / 150, -Math.PI / 2, Math.PI / 2);
    } else {
      const [[right, up], pace] = [
        cameraAxes(),
        camera.distance / new Lens(canvas.clientWidth, canvas.clientHeight).focal,
      ];
      camera.offset = add(add(camera.offset, right, -movementX * pace), up, movementY * pace);
    }
    change();
  };
  canvas.onpointerleave = () => {
    stage.hovered = null;
    change();
  };
  canvas.onclick = (event) => dragged < 4 && change({ bone: pickBone(event) });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.distance = clamp(camera.distance * 1.12 ** Math.sign(event.deltaY), camera.size / 20, camera.size * 100);
    change();
  };
}
