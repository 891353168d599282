// Gives screen readers the names that Django's widgets and Select2 leave out. Both draw themselves on load.
addEventListener("load", () => setTimeout(() => {
  const each = (selector, mend) => document.querySelectorAll(selector).forEach(mend);
  const rowLabel = (element) => element.closest(".form-row").querySelector("label, legend").textContent.replace(/:\s*$/, "");

  each(".select2-search__field, .select2-selection--single, .select2-selection [role=textbox]", (element) => {
    element.ariaLabel = rowLabel(element);
  });
  each("ul.select2-selection__rendered", (list) => (list.role = "presentation"));
  each(".vDateField", (field) => (field.ariaLabel = `${rowLabel(field)}, date`));
  each(".vTimeField", (field) => (field.ariaLabel = `${rowLabel(field)}, time`));
  each(".help-tooltip", (icon) => (icon.role = "img"));
  each("#searchbar", (field) => (field.ariaLabel = "Search"));
  each("#result_list td[class^=field-] input", (field) => {
    field.ariaLabel = field.closest("table").tHead.rows[0].cells[field.closest("td").cellIndex].textContent.trim();
  });
  document.body.dataset.named = "";
}));
