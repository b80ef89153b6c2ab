// Draws the page from its address, at the start and after each change.

// In the order in which they are drawn. A part is drawn again only if the selection or one of its settings changed.
const PARTS = [
  { draw: drawControls, settings: ["q", "show", "backends"] },
  { draw: drawMissing, settings: ["show", ...Object.keys(NOTHING_OPEN)] },
  { draw: drawAnswers, settings: [] },
  { draw: drawDialog, settings: Object.keys(NOTHING_OPEN) },
  { draw: drawChosenSizes, settings: ["sizes"] },
  { draw: drawMatrix, settings: ["section", "failing"], isBelow: true },
  { draw: drawCauses, settings: [], isBelow: true },
  { draw: drawCallTolerance, settings: ["tolerance-call"], isBelow: true },
  { draw: drawLargestErrors, settings: ["errors-backend"], isBelow: true },
  { draw: drawGrowth, settings: ["plot-backend", "plot-call"], isBelow: true },
  { draw: drawAgreement, settings: [], isBelow: true },
];

let latestDrawing = 0;

// The browser paints and takes input meanwhile.
const pause = () => new Promise((resolve) => setTimeout(resolve));

function neededBackends(selection) {
  const single = [backendNamed(setting("backend")), backendFor("errors-backend", selection), backendFor("plot-backend", selection)];
  return [...selection.backends, ...single.filter(Boolean)];
}

async function drawPage() {
  const drawing = ++latestDrawing, main = document.querySelector("main");
  main.ariaBusy = "true";
  const address = currentAddress(), selection = currentSelection();
  await Promise.all(neededBackends(selection).map(loadBackend));
  for (const part of PARTS) {
    const inputs = JSON.stringify([selection.key, part.settings.map((name) => address.getAll(name))]);
    if (inputs === part.drawnFor) continue;
    if (part.isBelow) await pause();
    if (drawing !== latestDrawing || String(address) !== String(currentAddress())) return; // a later one takes over
    part.draw(selection);
    part.drawnFor = inputs;
  }
  if (drawing === latestDrawing && !typingTimer) main.ariaBusy = "false";
}

async function followAddress() {
  await drawPage();
  jumpToSection();
}

async function start() {
  await loadSharedData();
  learnWords();
  setUpControls();
  setUpDialog();
  drawFilterTerms();
  drawTrend();
  window.onhashchange = followAddress; // Back and Forward too
  await followAddress();
}

start().catch((error) => {
  show("broken", `This page could not be drawn (${error}). It needs a browser of 2023 or later.`);
  byId("broken").hidden = false;
  throw error;
});
