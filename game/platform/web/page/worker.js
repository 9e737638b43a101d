// The recorder's worker. With no snapshot, it starts Python and sends one. With one, it does one job.

const WATCHED_EVERY = 50; // milliseconds
const SIGINT = 2;
const post = postMessage.bind(self);
const end = (values) => post(JSON.stringify({ end: values }));

/** Python reads this as it runs, and takes it for a signal. */
function ticker() {
  let due = 0;
  let reads = 0;
  return {
    get 0() {
      if (++reads % 16 || performance.now() < due) return 0;
      due = performance.now() + WATCHED_EVERY;
      return SIGINT;
    },
    set 0(_taken) {},
  };
}

async function work(
  { runtime, numpy, later, stepwell, starter, compiled, snapshot, failure },
  job,
) {
  if (failure) throw new Error(failure);
  const { filesIn, install, startPython, write } = await import(
    URL.createObjectURL(new Blob([starter], { type: "text/javascript" }))
  );
  const quiet = { stdout() {}, stderr() {}, env: { PYTHONHASHSEED: "0", MPLBACKEND: "Agg" } };
  // Safari would compile it again for each worker, which takes seconds.
  const module = compiled ?? (await WebAssembly.compile(filesIn(runtime).get("pyodide.asm.wasm")));
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const python = await startPython(filesIn(runtime), {
    ...quiet,
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  install(python, filesIn(stepwell), (name) => !name.startsWith("assets/"));
  if (!snapshot) {
    python.runPython("import game.platform.web.recorder_child");
    return post({ compiled: module, snapshot: python.makeMemorySnapshot() });
  }
  for (const pack of [numpy, later].filter(Boolean))
    install(python, filesIn(pack), (name) => name.startsWith("numpy/"));
  const { main } = python.pyimport("game.platform.web.recorder_child");
  const { request, files } = await job;
  for (const [path, bytes] of files) write(python, path, bytes);
  if (/(import|from) numpy/.test(request)) python.runPython("import numpy"); // before the time limit begins
  post("started");
  main(
    request,
    post,
    () => python._module.HEAPU8.length,
    () => python.setInterruptBuffer(ticker()),
  );
}

onmessage = ({ data }) => {
  const job = new Promise((resolve) => (onmessage = (event) => resolve(event.data)));
  work(data, job).catch((error) => {
    if (!(data.snapshot || data.failure)) return post({ failure: String(error) });
    // Firefox has its own name for a full stack.
    if (error instanceof RangeError || error.name === "InternalError")
      return end({ outcome: "limit", limit: "stack" });
    end({ outcome: "raised", crashed: true, error: String(error).slice(0, 200) });
  });
};
