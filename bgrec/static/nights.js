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
