// Runs a user's Python, each time in a new worker.
//
// The workers belong to a sandboxed frame. It has no origin, so they can't reach the page or its
// storage. Its policy allows no request, and they inherit that.

import { namesIn, OPENED } from "./files.js";
import { filesIn } from "./python.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";
const MOST_WAITING = 256 << 20; // characters of replies that Python has not read
const SECONDS_TO_START = 120;
const ending = (values) => JSON.stringify({ end: values });
const crash = (error = "") => ending({ outcome: "raised", crashed: true, error });

/** This is the frame's whole script. It passes messages between each worker and a port of the page. */
function sandbox() {
  let kit;
  let made; // Python, compiled, and a snapshot of its memory, from a worker that never runs a user's code

  function startWorker(setup) {
    const worker = new Worker(kit.url);
    worker.postMessage({ ...kit, ...setup });
    return worker;
  }

  onmessage = async ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    if (!port) {
      kit = {
        ...data,
        url: URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" })),
      };
      const maker = startWorker({});
      made = new Promise(
        (resolve) =>
          (maker.onmessage = maker.onerror =
            (event) => resolve(event.data ?? { failure: event.message })),
      );
      made.then(() => maker.terminate());
      return;
    }
    const worker = startWorker(await made);
    worker.onmessage = (event) =>
      port.postMessage(typeof event.data === "string" ? event.data : "");
    worker.onerror = () => port.postMessage("");
    port.onmessage = (event) =>
      event.data ? worker.postMessage(event.data) : (worker.terminate(), port.close());
  };
}

class Run {
  #port;
  #replies = [];
  #waiting = 0;
  #timer = 0;
  #isOver = false;

  constructor(port, job, seconds, ofSilence) {
    this.#port = port;
    this.#limit(SECONDS_TO_START, crash());
    const late = ending({ outcome: "limit", limit: "time" });
    let hasStarted = false;
    port.onmessage = ({ data }) => {
      if (data === "started" && !hasStarted) {
        hasStarted = true;
        return this.#limit(seconds, late);
      }
      if (!data || (this.#waiting += data.length) > MOST_WAITING) return this.#end(crash());
      if (data.startsWith('{"end"')) return this.#end(data);
      this.#replies.push(data);
      if (ofSilence) this.#limit(seconds, late);
    };
    port.postMessage(job);
  }

  reply() {
    const line = this.#replies.shift() ?? "";
    this.#waiting -= line.length;
    return line;
  }

  stop() {
    this.#end(crash());
  }

  #limit(seconds, reply) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#end(reply), Math.min(seconds * 1000, 2 ** 31 - 1));
  }

  #end(reply) {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#timer);
    this.#replies.push(reply);
    this.#port.onmessage = null;
    this.#port.postMessage(null);
  }
}

export class Recorder {
  #python;
  #opened;
  #frame = new Promise((resolve) => (this.#opened = resolve));
  #ready = this.#connect(); // the port of a worker that waits for a job

  constructor(python) {
    this.#python = python;
  }

  /** Jobs wait for this, which needs all that the site has. */
  open(packs) {
    const frame = Object.assign(document.createElement("iframe"), {
      hidden: true,
      sandbox: "allow-scripts",
    });
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${sandbox})()</script>`;
    frame.onload = () => {
      const own = filesIn(packs.stepwell);
      const [worker, starter] = ["worker.js", "python.js"].map((name) => own.get(name).slice());
      frame.contentWindow.postMessage({ ...packs, worker, starter }, "*");
      this.#opened(frame.contentWindow);
    };
    document.body.append(frame);
  }

  start(request, seconds, ofSilence) {
    const port = this.#ready;
    this.#ready = this.#connect();
    // Only code that came from an opened file gets the files beside it.
    const names = JSON.parse(request).folder === OPENED ? namesIn(this.#python, OPENED) : [];
    const files = names.map((name) => [
      `${OPENED}/${name}`,
      this.#python.FS.readFile(`${OPENED}/${name}`),
    ]);
    return new Run(port, { request, files }, seconds, ofSilence);
  }

  #connect() {
    const { port1, port2 } = new MessageChannel();
    this.#frame.then((frame) => frame.postMessage(null, "*", [port2]));
    return port1;
  }
}
