const sections = [...document.querySelectorAll("section")];
const [previous, steps, next] = ["previous", "steps", "next"].map((id) => document.getElementById(id));
const last = sections.length - 1;
let current = 0;

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  sections.forEach((section, index) => (section.hidden = index !== current));
  steps.selectedIndex = current;
  // A button that is really disabled would lose the keyboard's focus.
  previous.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === last);
}

function go(wanted) {
  show(wanted);
  location.replace(`#${current}`); // so that a reload or a link comes back to this step
  scrollTo(0, 0);
}

function showLinkedStep() {
  show(parseInt(location.hash.slice(1), 10) || 0);
}

for (const pictures of document.querySelectorAll(".pictures:has(.chains)")) {
  const figures = pictures.querySelectorAll("figure");
  const buttons = pictures.querySelectorAll("button");
  const showChain = (chosen) =>
    buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", index === chosen);
      figures[index].hidden = index !== chosen;
    });
  buttons.forEach((button, index) => button.addEventListener("click", () => showChain(index)));
  showChain(0);
}

previous.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
steps.addEventListener("change", () => go(steps.selectedIndex));
addEventListener("hashchange", showLinkedStep);
addEventListener("keydown", (event) => {
  const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(wanted);
});

document.querySelector("nav").hidden = false;
showLinkedStep();
