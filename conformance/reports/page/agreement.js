// The table of which backends agree.

const AGREEMENT_TONES = [[100, "good"], [95, "fair"], [50, "poor"], [0, "bad"]]; // each from a percentage on

function agreementCell(pair) {
  if (!pair?.shared) return el("td", { "data-tone": "none" }, "·");
  const percent = Math.floor((1000 * pair.agree) / pair.shared) / 10; // down, so that only all is 100%
  const [, tone] = AGREEMENT_TONES.find(([lowest]) => percent >= lowest);
  return el("td", { "data-tone": tone }, `${percent}%`, el("small", {}, `of ${count(pair.shared)}`));
}

function drawAgreement({ backends }) {
  if (backends.length < 2) return show("pairs", note("This takes two backends or more."));
  const pairs = new Map(data.agreement.flatMap((pair) => [[`${pair.a} ${pair.b}`, pair], [`${pair.b} ${pair.a}`, pair]]));
  const cell = (one, other) =>
    one === other ? el("td", { "data-tone": "none" }, "itself") : agreementCell(pairs.get(`${one.place} ${other.place}`));
  const rows = backends.map((one) => el("tr", {}, rowName(backendHeading(one)), backends.map((other) => cell(one, other))));
  show("pairs", scrollFrame("Agreement of each two backends", tableByBackend("Backend", backends, rows)));
}
