// Small comforts. Every page works without them.

// A cover that fails to load gives way to the drawing beneath it.
const dropBrokenCover = (image) => image.matches?.(".cover img") && image.remove();
document.addEventListener("error", (event) => dropBrokenCover(event.target), true);
for (const image of document.images) if (image.complete && !image.naturalWidth) dropBrokenCover(image);

// htmx is silent when a request fails, and a lost vote must not look like a saved one.
const trouble = document.getElementById("trouble");
document.addEventListener("htmx:beforeRequest", () => (trouble.hidden = true));
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (trouble.hidden = false));
}

// Some buttons vanish when used; keep the keyboard's place on their form.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches(".ballot, .choices") && document.activeElement === document.body) {
    target.querySelector(".rate, .choices button")?.focus({ preventScroll: true });
  }
});

// Arrow keys move through the title suggestions, and Escape closes them.
document.querySelector(".search").addEventListener("keydown", (event) => {
  const stops = [...event.currentTarget.querySelectorAll("input, a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  } else if (event.key === "Escape") {
    stops[0].focus();
    document.getElementById("suggestions").replaceChildren();
  }
});

// The personal menu closes on Escape, and on a click anywhere else.
const menu = document.querySelector(".menu");
document.addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// "Any" is the absence of a parameter, so addresses stay short.
document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (!target.matches(".sidebar")) return;
  for (const name of new Set(detail.formData.keys())) {
    const values = detail.formData.getAll(name).filter(Boolean);
    detail.formData.delete(name);
    for (const value of values) detail.formData.append(name, value);
  }
});

// Like and dislike exclude each other, and "More choices" is no new search. Capturing runs this before htmx.
document.addEventListener("change", (event) => {
  const { target } = event;
  if (target.matches(".sidebar .more input")) event.stopPropagation();
  for (const box of target.closest(".leaning")?.querySelectorAll("input") ?? []) box.checked &&= box === target;
}, true);

// On a phone one attribute is open at a time, and none at first, so that results stay in sight.
if (matchMedia("(width < 56rem)").matches) {
  for (const group of document.querySelectorAll(".sidebar > details")) Object.assign(group, { open: false, name: "attribute" });
}

// A night's page replaces itself when someone joins or votes. What was unfolded stays so.
let unfolded = [];
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "night") unfolded = [...target.querySelectorAll("details[open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "night") for (const fold of target.querySelectorAll("details")) fold.open = unfolded.includes(fold.id);
});

// One tap selects a whole link, ready to copy.
document.addEventListener("click", ({ target }) => target.matches(".address input") && target.select());
