// The keyboard and the slider's words on the experts' pages, which also work without them.

const ANSWERS = ["Never", "Hardly", "Probably not", "Maybe", "Probably", "Gladly", "Highly recommend"];

// The slider snaps to whole steps once it is moved. Until then it rests between two, which is no answer.
function setStrength(slider, steps) {
  slider.step = 1;
  slider.value = Math.round(steps);
  const strength = slider.value / slider.max;
  const words = `${ANSWERS[Math.round(strength * (ANSWERS.length - 1))]} · ${strength.toFixed(1)}`;
  slider.setAttribute("aria-valuetext", words);
  slider.parentElement.classList.remove("untouched");
  slider.parentElement.querySelector("output").value = words;
}

for (const slider of document.querySelectorAll(".expert-slider:not(.untouched) input")) {
  setStrength(slider, slider.value);
}

// A click on the resting thumb moves nothing, and means the middle.
for (const type of ["input", "click"]) {
  document.addEventListener(type, ({ target }) => target.id === "strength" && setStrength(target, target.value));
}

function answerByKey(event) {
  const slider = document.getElementById("strength");
  const nudge = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
  const press = (button) => button && !event.repeat && button.click();
  if (slider && /^\d$/.test(event.key)) {
    setStrength(slider, event.key);
    slider.focus();
  } else if (event.target === slider && nudge) {
    setStrength(slider, Number(slider.value) + nudge);
  } else if (event.target === slider && event.key === "Enter") {
    press(document.getElementById("answer"));
  } else if (/^[su]$/i.test(event.key)) {
    press(document.querySelector(`.expert-stage [aria-keyshortcuts="${event.key}" i]`));
  } else {
    return;
  }
  event.preventDefault();
}

function moveInGrid(event, grid) {
  const boxes = [...grid.querySelectorAll("[type=checkbox]")];
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step) {
    event.preventDefault();
    boxes[boxes.indexOf(event.target) + step]?.focus();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const grid = event.target.closest(".expert-ticks");
  if (grid) moveInGrid(event, grid);
  else if (event.target.closest(".expert-stage") || event.target === document.body) answerByKey(event);
});
