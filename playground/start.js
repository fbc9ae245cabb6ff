// Loads the app if the browser supports it; otherwise index.html shows a message. ES5, so that old browsers parse it.

// The newest required features: `AbortSignal.any` in Firefox and Safari, and `URL.canParse` in Chrome.
if (window.AbortSignal && "any" in AbortSignal && "canParse" in URL) {
  document.documentElement.className = "supported";
  var app = document.createElement("script");
  app.type = "module";
  app.src = "playground/app.js";
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(app);
  });
}
