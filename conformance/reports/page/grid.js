// Tables with a column for each backend, and moving through a table's cells by keyboard.

const ROWS_IN_A_PAGE = 10;

// Where a key leads from a cell, as [row, column]. A place beyond the table stands for its edge.
function placeAfter(event, row, column) {
  return {
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    PageUp: [row - ROWS_IN_A_PAGE, column],
    PageDown: [row + ROWS_IN_A_PAGE, column],
    Home: [event.ctrlKey ? 0 : row, 0],
    End: [event.ctrlKey ? Infinity : row, Infinity],
  }[event.key];
}

const nearestItem = (items, at) => items[Math.max(0, Math.min(at, items.length - 1))];

// Puts a table in a frame. It is one stop for Tab, and the arrow keys move within it.
// `onOpen` gets a cell's row and column, among the cells that are no headings.
function grid(label, table, onOpen = () => {}) {
  const frame = el("div", { class: "scroll" }, fill(table, { role: "grid", "aria-label": label }, []));
  const rows = [...table.tBodies[0].rows].map((row) => [...row.querySelectorAll("td")]).filter((cells) => cells.length);
  let tabStop = table.querySelector(".worst") ?? rows[0][0];
  tabStop.tabIndex = 0;

  function placeOf(cell) {
    const row = rows.findIndex((cells) => cells[0].parentElement === cell.parentElement);
    return [row, rows[row].indexOf(cell)];
  }

  function moveTo(cell) {
    cell.tabIndex = 0;
    cell.focus({ preventScroll: true });
    if (tabStop !== cell) tabStop.removeAttribute("tabindex");
    tabStop = cell;
  }

  function reveal(cell) {
    // The headings stay in place, and must not cover it.
    frame.style.scrollPaddingTop = `${table.tHead.offsetHeight}px`;
    frame.style.scrollPaddingLeft = `${cell.parentElement.cells[0].offsetWidth}px`;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  table.onclick = (event) => {
    const cell = event.target.closest("tbody td");
    if (!cell) return;
    moveTo(cell);
    onOpen(...placeOf(cell));
  };
  table.onkeydown = (event) => {
    if (event.altKey || event.metaKey) return; // such as Alt and ← for Back
    const target = placeAfter(event, ...placeOf(tabStop));
    if (target) {
      moveTo(nearestItem(nearestItem(rows, target[0]), target[1]));
      reveal(tabStop);
    } else if (event.key === "Enter" || event.key === " ") {
      onOpen(...placeOf(tabStop));
    } else {
      return;
    }
    event.preventDefault();
  };
  return frame;
}

// A label's notes, such as "(simulator)", are never left out.
function backendHeading(backend) {
  const notes = backend.label.slice(backend.name.length).trim();
  const hasNamesake = backend.key !== backend.name;
  return [
    backend.name.split(/(?=[:+@])/).map((part) => [part, el("wbr")]),
    notes && [" ", el("small", { class: "stand-in" }, notes)],
    el("small", {}, backend.version),
    hasNamesake && el("small", {}, backend.device),
  ];
}

function tableByBackend(corner, backends, rows) {
  const groups = unique(backends.map((backend) => backend.group));
  const groupHeading = (group) => {
    const colspan = backends.filter((backend) => backend.group === group).length;
    return el("th", { class: "group", scope: "colgroup", colspan, title: data.groups[group] }, el("span", {}, group));
  };
  const heading = (backend) => el("th", { class: "backend", scope: "col", title: backend.device }, backendHeading(backend));
  return el("table", { class: "by-backend" },
    el("thead", {},
      el("tr", {}, el("th", { class: "corner", scope: "col", rowspan: 2 }, corner), groups.map(groupHeading)),
      el("tr", {}, backends.map(heading))),
    el("tbody", {}, rows));
}

const rowName = (...children) => el("th", { class: "row-name", scope: "row" }, children);
const NO_BACKEND = "No backend is chosen.";
