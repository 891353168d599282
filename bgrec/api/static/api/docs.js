const docs = document.getElementById("docs");

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  onComplete() {
    for (const [part, ariaLabel] of [[".information-container", "About"], [".scheme-container", "Access"]]) {
      Object.assign(docs.querySelector(part), { role: "region", ariaLabel });
    }
  },
  // So that "Try it out" works for whoever is signed in, with no token.
  requestInterceptor(request) {
    if (request.method !== "GET" && !request.headers.Authorization) request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
