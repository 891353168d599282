const docs = document.getElementById("docs");

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  // So that "Try it out" works for whoever is signed in, with no token.
  requestInterceptor(request) {
    if (request.method !== "GET" && !request.headers.Authorization) request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
