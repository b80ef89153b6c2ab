// The page's whole state is what follows the # in its address. A control changes the address, and the page is then
// drawn from the address alone. So Back, Forward, reload and a copied link all work alike.

// The settings that say what the dialog shows.
const NOTHING_OPEN = { backend: "", call: "", for: "", feature: "", in: "", cause: "" };

function currentAddress() {
  const text = location.hash.slice(1);
  // The name of a section may stand alone, as in #causes.
  return new URLSearchParams(/^[a-z]+$/.test(text) ? { at: text } : text);
}

const setting = (name) => currentAddress().get(name) ?? "";

// A change gives a setting a text or a list of texts. An empty one removes it.
function addressWith(changes) {
  const address = currentAddress();
  for (const [name, value] of Object.entries({ at: "", ...changes })) {
    address.delete(name);
    for (const text of [value].flat().filter(Boolean)) address.append(name, text);
  }
  const isSectionAlone = [...address.keys()].join() === "at";
  return `#${isSectionAlone ? address.get("at") : address}`;
}

function go(changes, { replace = false } = {}) {
  const address = addressWith(changes);
  if (address !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", address);
  return drawPage();
}

// A link that keeps the rest of the state. Its address is renewed before any use, such as opening it in a new tab.
function linkTo(changes, link) {
  const renew = () => link.setAttribute("href", addressWith(changes));
  renew();
  link.onfocus = link.onpointerenter = link.onpointerdown = renew;
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes).then(() => changes.at && jumpToSection());
  };
  return link;
}

const stateLink = (changes, ...children) => linkTo(changes, el("a", {}, children));

function jumpToSection() {
  const section = [...document.querySelectorAll("section")].find((candidate) => candidate.id === setting("at"));
  if (!section) return;
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}
