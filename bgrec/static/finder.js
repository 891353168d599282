// Comforts for the sidebar, which works without them.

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
