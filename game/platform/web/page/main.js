// Loads the program, gives Python the browser's services, and runs the frames.

import { copy, editCode, paste, warn } from "./dialogs.js";
import { download, listenForFiles } from "./files.js";
import { Film } from "./film.js";
import { listenForInput } from "./input.js";
import { Mirror } from "./mirror.js";
import { Painter, textWidth } from "./painter.js";
import { filesIn, install, startPython } from "./python.js";
import { Recorder } from "./recorder.js";
import { LocalStore } from "./storage.js";

const { release, words, fail } = window.stepwell;
const app = document.getElementById("app");
const canvas = app.querySelector("canvas");
const progress = document.querySelector("progress");
const preferences = ["(prefers-color-scheme: light)", "(prefers-reduced-motion: reduce)"].map(
  (it) => matchMedia(it),
);
const MOST_DENSITY = 3;
const SHARE_FOR_DOWNLOAD = 0.8; // of the progress bar

let events = [];
let tab = null;
let isInFrame = false;
let audio = null;

/** A browser allows a picker, the clipboard or the full screen only while it handles a gesture. */
function send(event, isGesture = false) {
  events.push(event);
  if (isGesture) frame();
}

function frame() {
  if (!tab || isInFrame) return;
  const input = events.length ? JSON.stringify(events) : "";
  [events, isInFrame] = [[], true];
  let report;
  try {
    report = tab.frame(input);
  } catch (error) {
    report = `${words.failed}\n\n${error}`;
  }
  isInFrame = false;
  if (report) {
    tab = null;
    fail(report);
  }
}

async function fetchPack(name, counts = true) {
  const response = await fetch(release.packs[name]);
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      if (counts) progress.value += (SHARE_FOR_DOWNLOAD * chunk.length) / release.firstBytes;
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function addFonts(files) {
  for (const [name, bytes] of files) {
    const family = name.match(/([\w-]+)\.ttf$/)?.[1];
    if (family) document.fonts.add(await new FontFace(family, bytes).load());
  }
}

function size() {
  const [width, height] = [Math.max(1, app.clientWidth), Math.max(1, app.clientHeight)];
  const density = Math.min(devicePixelRatio, MOST_DENSITY);
  return [
    width,
    height,
    Math.max(1, Math.round(width * density)),
    Math.max(1, Math.round(height * density)),
  ];
}

function play(samples, rate) {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  const buffer = audio.createBuffer(1, samples.length, rate);
  buffer.copyToChannel(
    Float32Array.from(samples, (sample) => sample / 32768),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

function toggleFullScreen() {
  if (!document.fullscreenEnabled) return false;
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => {}); // a link can ask to present before any gesture
  return true;
}

function sendAddress() {
  document.querySelector("dialog").close();
  send(["address", location.hash.slice(1), history.state?.place ?? null]);
}

/** In a frame, Back belongs to the page around it. */
function notePlace(fragment, place, isNew) {
  const address = location.pathname + location.search + (fragment && `#${fragment}`);
  history[isNew && parent === window ? "pushState" : "replaceState"]({ place }, "", address);
}

function services(python) {
  const memory = () => python._module.HEAPU8;
  const painter = new Painter(canvas, memory);
  return {
    painter,
    mirror: new Mirror(app, painter, send),
    recorder: new Recorder(python),
    storage: new LocalStore(() => send(["stored"])),
    site: location.origin + location.pathname,
    size,
    textWidth,
    copy,
    warn,
    toggleFullScreen,
    languages: () => navigator.languages,
    preferences: () => preferences.map((query) => query.matches),
    isTouched: () => matchMedia("(pointer: coarse)").matches,
    isFullScreen: () => Boolean(document.fullscreenElement),
    notePlace,
    setCursor: (name) => (canvas.style.cursor = name),
    offScreen: () =>
      new Painter(document.createElement("canvas"), memory, { willReadFrequently: true }),
    film: (source, ...box) => new Film(source, box, memory),
    play: (address, length, rate) => play(new Int16Array(memory().buffer, address, length), rate),
    pickFile: () => document.getElementById("picker").click(),
    download: (path) => download(python, path),
    paste: (...labels) => paste(labels).then((text) => text === null || send(["text", text])),
    editCode: (...details) =>
      editCode(...details).then((text) => text === null || send(["edited", text])),
  };
}

function listen(python, page) {
  listenForInput(canvas, page.mirror, send);
  listenForFiles(python, send);
  const resize = () => send(["resize", ...size()]);
  new ResizeObserver(resize).observe(app);
  addEventListener("resize", resize); // a browser's zoom may change only the density
  addEventListener("popstate", sendAddress);
  for (const query of preferences)
    query.onchange = () => send(["preferences", ...page.preferences()]);
  const save = () => tab && !isInFrame && (frame(), tab?.save());
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () =>
    document.hidden ? save() : send(["stored"]),
  );
  canvas.addEventListener("contextrestored", () => repaint(page));
}

function repaint(page) {
  page.painter.forget();
  send(["signal", "EXPOSED"]);
}

async function start() {
  const loading = Object.fromEntries(
    ["runtime", "numpy", "stepwell"].map((name) => [name, fetchPack(name)]),
  );
  const [python, ...buffers] = await Promise.all([
    loading.runtime.then(filesIn).then(startPython),
    ...Object.values(loading),
  ]);
  const packs = Object.fromEntries(Object.keys(loading).map((name, at) => [name, buffers[at]]));
  const own = filesIn(packs.stepwell);
  progress.value = 0.9;
  await addFonts(own);
  install(python, filesIn(packs.numpy));
  install(python, own);

  const page = services(python);
  const started = python.pyimport("game.cli.web").start(page);
  const loadTheRest = async () => {
    packs.later = await fetchPack("later", false);
    await addFonts(filesIn(packs.later));
    repaint(page);
  };
  if (/zh-han/i.test(started.language + location.hash.slice(0, 2000))) await loadTheRest();
  listen(python, page);
  sendAddress();
  tab = { frame: started.frame.copy(), save: started.save.copy() };
  document.getElementById("notice").hidden = true;
  frame();
  performance.mark("first frame");
  requestAnimationFrame(function again() {
    requestAnimationFrame(again);
    frame();
  });
  Object.assign(window.stepwell, { python, page, tab, started });

  // These can wait, and the program works without them.
  if (!packs.later) await loadTheRest().catch(console.warn);
  page.recorder.open(packs);
  await navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

start().catch((error) => {
  console.error(error);
  fail(error instanceof WebAssembly.CompileError ? words.unsupported : words.failed);
});
