// What is in HTML and not on the canvas: a warning, and text that is edited, copied or pasted.

const dialog = document.querySelector("dialog");
const area = dialog.querySelector("textarea");
const line = dialog.querySelector("output"); // of the caret, since an error names one
const LONGEST_SOURCE = 200_000; // Python refuses more
const INDENT = "    ";
// Code that is typed and not yet used, with the code that it began from. A phone may end the tab.
const DRAFT = "stepwell draft";
let draft = null;
try {
  draft = JSON.parse(localStorage.getItem(DRAFT));
} catch {
  // It then lasts only as long as the page.
}

function keepDraft(value) {
  draft = value;
  try {
    localStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch {
    // The same.
  }
}

/** Gives the text, or null if the user cancels. */
function ask(question, text, yes, no) {
  dialog.querySelector("label").textContent = question;
  dialog.querySelector("[value=yes]").textContent = yes;
  dialog.querySelector("[value=no]").textContent = no;
  area.value = text;
  dialog.returnValue = "no";
  dialog.showModal();
  area.setSelectionRange(0, 0);
  area.scrollTop = 0;
  const showLine = () =>
    (line.textContent = `:${area.value.slice(0, area.selectionStart).split("\n").length}`);
  document.onselectionchange = area.onselectionchange = text ? showLine : null;
  line.textContent = "";
  return new Promise(
    (resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes" ? area.value : null)),
  );
}

/** It stays until it is closed, which a message on the canvas does not. */
export function warn(text, close) {
  const warning = document.getElementById("warning");
  warning.querySelector("p").textContent = text;
  Object.assign(warning.querySelector("button"), {
    textContent: close,
    onclick: () => (warning.hidden = true),
  });
  warning.hidden = false;
}

export async function editCode(name, source, yes, no) {
  area.oninput = () => keepDraft({ source, text: area.value });
  const text = await ask(name, draft?.source === source ? draft.text : source, yes, no);
  area.oninput = null;
  if (text !== null && text.length <= LONGEST_SOURCE) keepDraft(null);
  return text;
}

export async function paste([question, yes, no]) {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return ask(question, "", yes, no);
  }
}

/** The newer clipboard API is refused in a frame and over plain HTTP, and can't say at once if it worked. */
export function copy(text) {
  const before = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  before?.focus({ preventScroll: true });
  return isCopied;
}

// Enter keeps the indent, as Python needs. Tab still leaves, so that the keys can reach the buttons.
area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) return dialog.close("yes");
  const before = area.value.slice(0, area.selectionStart).split("\n").at(-1);
  document.execCommand(
    "insertText",
    false,
    `\n${before.match(/^\s*/)[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`,
  );
});
