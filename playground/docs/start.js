// Starts Swagger UI on this server's own document.

/** @type {(options: object) => void} */
const startSwagger = Reflect.get(window, "SwaggerUIBundle");

const spec = await (await fetch("../openapi.json")).json();
// The document names the default address, for generated clients. This page knows the real one, prefix included.
spec.servers = [{ url: new URL("..", location.href).href.replace(/\/$/, "") }];

// A validator would send the document's URL to another site.
startSwagger({ spec, dom_id: "#swagger-ui", deepLinking: true, tryItOutEnabled: true, validatorUrl: null });

export {};
