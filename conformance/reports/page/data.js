// The report's data, which page_data.py makes. It lies in the page as gzipped JSON in base64.

let data; // what all backends share

async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function loadSharedData() {
  data = await unpack("shared");
  data.backends.forEach((backend, place) => (backend.place = place));
  data.causes.forEach((cause, place) => (cause.place = place));
  data.slices = data.slices.map(([values, rows, telling]) => {
    const facets = Object.fromEntries(data.facets.map((facet, at) => [facet, values[at]]));
    return { facets, rows, telling };
  });
  const valuesOf = (facet) => unique(data.slices.map((slice) => slice.facets[facet])).filter(Boolean).sort();
  data.facetValues = Object.fromEntries(data.facets.map((facet) => [facet, valuesOf(facet)]));
  for (const row of data.rows) row.operators = new Set();
  for (const slice of data.slices) {
    for (const row of slice.rows) data.rows[row].operators.add(slice.facets.operator);
  }
}

// Undoes _by_field() of slices.py.
function recordsOf([steps = [], ...otherFields]) {
  let slice = 0;
  return steps.map((step, at) => {
    const record = [(slice += step)];
    for (const values of otherFields) record.push(values[at]);
    return record;
  });
}

async function unpackColumn(place) {
  const own = await unpack(`column-${place}`);
  return { ...own, counts: recordsOf(own.counts), declined: recordsOf(own.declined), failures: recordsOf(own.failures) };
}

// After this, `backend.own` holds its answers, counts, pictures and errors.
async function loadBackend(backend) {
  backend.loading ??= unpackColumn(backend.place);
  backend.own = await backend.loading;
}

const fullName = (backend) => `${backend.label} ${backend.version}`.trim();

// Released addresses hold the full name.
const backendNamed = (name) =>
  data.backends.find((backend) => backend.key === name) ?? data.backends.find((backend) => fullName(backend) === name);

const backendsByGroup = () =>
  Object.keys(data.groups).flatMap((group) => data.backends.filter((backend) => backend.group === group));
