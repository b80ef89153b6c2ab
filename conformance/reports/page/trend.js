// What changed from night to night, for each backend.

const MOST_NIGHT_TICKS = 4;
const WIDEST_BAR = 36; // pixels
const FEW_TRENDS = 4; // so many are all unfolded

const timeOf = (started) => started.slice(0, 16).replace("T", " ");

// No number of fixes outweighs one case that broke or was lost.
function verdictOf({ regressed, newly_failing: newlyFailing, lost, fixed, warnings, groups }) {
  if (newlyFailing || lost) return { words: "worse", tone: "bad" };
  if (regressed) return { words: "regression", tone: "bad" };
  if (warnings.length) return { words: "not comparable", tone: "warn" };
  const otherChanges = sum(groups.map((group) => group.count)) - fixed; // such as errors that grew
  if (fixed) return otherChanges ? { words: "mixed", tone: "warn" } : { words: "better", tone: "good" };
  return groups.length ? { words: "changed", tone: "warn" } : { words: "no change", tone: "none" };
}

function changesInWords(changes) {
  const { words, tone } = verdictOf(changes);
  return [badge(tone, words), ` ${count(changes.newly_failing)} newly failing, ${count(changes.lost)} lost, ${count(changes.fixed)} fixed`];
}

// What got worse stands above the line, and what was fixed hangs below it.
function trendChart(backend, nights) {
  const highest = Math.max(1, ...nights.map(({ changes }) => changes.newly_failing + changes.lost));
  const deepest = Math.max(1, ...nights.map(({ changes }) => changes.fixed));
  const reach = Math.max(highest, deepest);
  const tickStep = Math.ceil(nights.length / MOST_NIGHT_TICKS);
  const swatch = (kind) => svg("rect", { class: kind, x: -6, y: -6, width: 12, height: 12 });
  return chart({
    label: `The changes of ${backend} in each night. A list of them follows.`,
    height: 230,
    xAxis: {
      title: "Night (month and day)",
      from: -0.5,
      to: nights.length - 0.5,
      ticks: nights.map((night, at) => [at, night.started.slice(5, 10)]).filter(([at]) => at % tickStep === 0),
    },
    yAxis: { title: "← fixed · Cases · worse →", from: -reach, to: reach, ticks: [[reach, count(reach)], [0, "0"], [-reach, count(reach)]] },
    key: [[swatch("newly-failing"), "newly failing"], [swatch("lost"), "lost"], [swatch("fixed"), "fixed"],
      [swatch("fixed muted"), "fixed, in a night that is no better"]],
    marks: (x, y) => nights.map(({ started, changes }, at) => {
      const width = Math.min(WIDEST_BAR, 0.7 * (x(1) - x(0)));
      const bar = (kind, bottom, cases) => {
        const height = Math.max(2, y(0) - y(cases)); // even one case among thousands shows
        const top = bottom < 0 ? y(0) : y(bottom) - height;
        const isMuted = kind === "fixed" && verdictOf(changes).tone !== "good";
        return cases > 0 && svg("rect", { class: isMuted ? "fixed muted" : kind, x: x(at) - width / 2, y: top, width, height },
          svg("title", {}, `${timeOf(started)}: ${count(cases)} ${kind.replace("-", " ")}`));
      };
      return [bar("lost", changes.newly_failing, changes.lost), bar("newly-failing", 0, changes.newly_failing), bar("fixed", -changes.fixed, changes.fixed)];
    }),
  });
}

function nightPart({ started, version, passed, failed, documented, changes }, isLatest) {
  const byCause = () => plainTable("Changes by cause", ["Change", "Cases", "Cause", "Example"],
    changes.groups.map((group) => [group.kind, count(group.count), group.cause, group.case]));
  return el("div", { class: "night" },
    el("p", {}, el("b", {}, timeOf(started)), " ", changesInWords(changes)),
    note(`Against the night of ${timeOf(changes.since)}. `, version && `Version ${version}. `,
      `In all, ${count(passed)} pass and ${count(failed - documented)} fail.`),
    changes.warnings.map((warning) => caution(warning)),
    changes.groups.length > 0 && folded("By cause", byCause, isLatest));
}

// The choice of backends does not apply, lest it hide a regression.
function drawTrend() {
  if (!data.trend.length) return;
  show("nights", data.trend.map(({ backend, nights }) => {
    const compared = nights.filter((night) => night.changes);
    const { started, changes } = compared.at(-1); // a later night may have left the backend out
    const content = () => [trendChart(backend, compared), compared.toReversed().map((night, at) => nightPart(night, at === 0))];
    const isOpen = data.trend.length <= FEW_TRENDS || verdictOf(changes).tone === "bad";
    return folded([el("b", {}, backend), `, last run on ${timeOf(started)}: `, changesInWords(changes)], content, isOpen);
  }));
}
