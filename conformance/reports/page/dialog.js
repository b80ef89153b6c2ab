// The dialog, which shows the cause, the answer or the cell that the address names.

const dialogTitle = (text) => el("h2", { id: "details-title", tabindex: -1 }, text);

// A cause that was opened from a cell lies on top of it.
function dialogContent(selection) {
  const backend = backendNamed(setting("backend"));
  if (!backend) return null;
  const cause = openCause(backend), question = openQuestion(), row = openRow();
  if (cause) return { body: causeDetails(cause, backend), liesOnACell: Boolean(question) || row >= 0 };
  if (question) return { body: answerDetails(question, backend) };
  return row >= 0 ? { body: cellDetails(row, backend, selection) } : null;
}

function drawDialog(selection) {
  const dialog = byId("details"), content = dialogContent(selection);
  if (!content) {
    dialog.close();
    return show("details-body");
  }
  show("details-tools", content.liesOnACell && stateLink({ cause: "" }, "← Back to the cell"), copyButton("Copy link", () => location.href));
  show("details-body", content.body);
  if (!dialog.open) dialog.showModal();
  byId("details-title").focus();
  dialog.scrollTop = 0;
}

function setUpDialog() {
  const dialog = byId("details");
  const close = () => go(NOTHING_OPEN);
  byId("close").onclick = dialog.oncancel = close;
  dialog.onclick = (event) => {
    if (event.target === dialog) close(); // its backdrop
  };
  // A browser may close it without a cancel event. When drawDialog() closes it, it is empty by now.
  dialog.onclose = () => {
    if (!dialog.open && byId("details-body").hasChildNodes()) close();
  };
}
