// Drives the viewer in headless Chromium, and leaves screenshots. docs/viewer.md says how to run it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [command, tools, meshFile] = process.argv.slice(2).map((path) => resolve(path));
assert(tools, "usage: node browser-test.mjs POSEPLAN FOLDER_WITH_PLAYWRIGHT [SKINNED_FILE]");
const folder = mkdtempSync(join(tools, "run-"));
const at = (name) => join(folder, name);
const poseplan = (...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 });

const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
const browser = await createRequire(join(tools, "any"))("playwright-core").chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-quic", "--enable-unsafe-swiftshader"],
});
const faults = [];

/** Waits for the first picture. The page may load nothing but itself and its own server's steps. */
async function open(url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => [url, `${url}step`].includes(request.url()) || faults.push(request.url()));
  await page.goto(url);
  await shows(page, "#clock", /frame/);
  return page;
}

const openFile = (name) => open(pathToFileURL(at(name)).href);
const shows = (page, selector, pattern) => page.locator(selector).filter({ hasText: pattern }).waitFor();
const shoot = (page, name) => page.screenshot({ path: at(`${name}.png`) });

async function scrub(page, frame) {
  const box = await page.locator("#timeline").boundingBox();
  const [from, to] = await page.evaluate((frame) => [pixelOf(1), pixelOf(frame + 0.5)], frame);
  await page.mouse.move(box.x + from + 5, box.y + 8);
  await page.mouse.down();
  await page.mouse.move(box.x + to, box.y + 8, { steps: 4 });
  await page.mouse.up();
  // A pixel may be several frames wide.
  const miss = (await page.evaluate(() => view.at)) - frame;
  assert(Math.abs(miss) <= 6, `the scrub missed by ${miss} frames`);
  for (let step = 0; step < Math.abs(miss); step++) await page.keyboard.press(miss > 0 ? "ArrowLeft" : "ArrowRight");
  await shows(page, "#clock", `frame ${frame},`);
}

async function clickBone(page, name) {
  const [x, y] = await page.evaluate(
    (name) => stage.joints[view.scene.bones.findIndex((it) => it.name === name)],
    name,
  );
  await page.locator("#stage").click({ position: { x, y } });
  await shows(page, "#budget h2", name);
}

async function aRun() {
  poseplan("view", "hero.scenario.toml", "-o", "hero.html");
  const page = await openFile("hero.html");
  await scrub(page, 70);
  await clickBone(page, "spine_02");
  // The plan's mask gives the attack 0.7 of this bone, and the flinch has not begun.
  assert.deepEqual(await page.locator("#budget .layer").allTextContents(), ["attack0.700", "legs0.300", "flinch0.000"]);
  const { position } = JSON.parse(poseplan("run", "hero.scenario.toml", "--json").split("\n")[70]).bones.spine_02;
  const shown = (await page.textContent("#budget pre")).split(/\s+/).slice(1, 4);
  position.forEach((part, axis) => assert(Math.abs(part - shown[axis]) < 0.006));
  await shoot(page, "hero");
  await page.keyboard.press("Home");
  await page.keyboard.press("]");
  await shows(page, "#clock", "frame 20,");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => view.at > 30);
  await page.close();
}

async function aMinute() {
  poseplan("view", "locomotion.scenario.toml", "-o", "minute.html");
  const times = [];
  for (let run = 0; run < 5; run++) {
    const page = await openFile("minute.html");
    times.push(Math.round(await page.evaluate(() => performance.getEntriesByName("first picture")[0].startTime)));
    await page.close();
  }
  const [bytes, median] = [statSync(at("minute.html")).size, times.toSorted((a, b) => a - b)[2]];
  console.log(`A minute of locomotion: ${bytes} bytes; first picture after ${times.join(", ")} ms`);
  const page = await openFile("minute.html");
  await scrub(page, 3215);
  await page.keyboard.press("c");
  await page.keyboard.press("0");
  await page.keyboard.type("/calf_l\n");
  await shows(page, "#budget", "foot_placement");
  await shows(page, "#reports", "reloading in UpperBody");
  await shoot(page, "minute");
  await page.keyboard.type("====?");
  await shoot(page, "zoomed");
  await page.close();
  if (bytes >= 10e6 || median >= 2000) faults.push("the minute is too large, or opens too slowly");
}

async function hostileNames() {
  const name = `</script><img src=x onerror="document.title='run'"><!--`;
  const plan = readFileSync(at("hero.plan.toml"), "utf8").replaceAll(
    /name = "(legs|left_foot)"/g,
    `name = '''${name}'''`,
  );
  writeFileSync(at("odd.plan.toml"), plan);
  poseplan("view", "hero.scenario.toml", "--plan", "odd.plan.toml", "-o", "odd.html");
  const page = await openFile("odd.html");
  await clickBone(page, "calf_l");
  for (const place of ["#legend", "#budget", "#reports", "#graph"]) await shows(page, place, name);
  assert.equal(await page.locator("img").count(), 0);
  await page.close();
}

async function aMesh() {
  const clip = `{ file = '${meshFile}', index = 0, loop = true }`;
  const layers = `layers = [{ name = "body", source = { clip = "first" } }]`;
  writeFileSync(at("mesh.plan.toml"), `skeleton = '${meshFile}'\nclips.first = ${clip}\n${layers}`);
  writeFileSync(at("mesh.scenario.toml"), `plan = "mesh.plan.toml"\nframes = 60`);
  poseplan("view", "mesh.scenario.toml", "-o", "mesh.html");
  const page = await openFile("mesh.html");
  await scrub(page, 20);
  const withMesh = await shoot(page, "mesh");
  assert(await page.evaluate(() => stage.skin?.gl.getError() === 0));
  await page.keyboard.press("m");
  assert(!withMesh.equals(await shoot(page, "mesh-hidden")));
  await page.close();
}

async function withLive(plan, drive) {
  const server = spawn(command, ["view", "--live", plan, "--json"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const page = await open(JSON.parse(await once(server.stdout, "data")).url);
    await drive(page);
    await page.close();
  } finally {
    server.kill();
  }
}

async function editing(page) {
  await page.keyboard.type("/head\n");
  await page.getByRole("slider", { name: "swing" }).fill("0.75");
  await shows(page, "#budget", "attack0.750");
  await shoot(page, "live-slider");
  const plan = readFileSync(at("hero.plan.toml"), "utf8");
  writeFileSync(at("hero.plan.toml"), plan.replace('mask = "upper"', 'mask = "uper"'));
  await shows(page, "#problems", /UnknownMask.*did you mean `upper`.*mask = "uper"/s);
  await page.waitForFunction(
    (frame) => view.frames.at(-1).frame > frame + 10,
    await page.evaluate(() => view.frames.at(-1).frame),
  );
  await shoot(page, "live-broken");
  writeFileSync(at("hero.plan.toml"), plan.replace("spine_03 = 1.0", "spine_03 = 0.4"));
  await shows(page, "#budget", "attack0.300");
  assert.equal(await page.textContent("#problems"), "");
  await shoot(page, "live-mended");
}

async function steer(page) {
  await page.getByRole("combobox", { name: "weapon" }).selectOption("rifle");
  await page.keyboard.down("w");
  await page.waitForFunction(() => Math.hypot(...view.frames.at(-1).place.slice(0, 2)) > 500);
  await page.getByRole("button", { name: "reloading" }).click();
  await shows(page, "#reports", "reloading in UpperBody");
  await page.keyboard.press(" ");
  await page.keyboard.up("w");
  await shoot(page, "live-steered");
}

try {
  poseplan("demo", "-o", ".");
  await aRun();
  await aMinute();
  await hostileNames();
  if (meshFile) await aMesh();
  await withLive("hero.plan.toml", editing);
  await withLive("locomotion.plan.toml", steer);
} finally {
  await browser.close();
  console.log(`The screenshots are in ${folder}`, ...faults);
}
assert.deepEqual(faults, []);
console.log("Every check passed.");
