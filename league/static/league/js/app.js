// What every page runs.

import "./controls.js";
import "./live.js";
import "./mark.js";
import "./names_box.js";
import "./outbox.js";
import "./share/buttons.js";
import "./share/downloads.js";
import "./tray.js";

// Browsers offer these two over HTTPS only.
const { serviceWorker } = navigator;
serviceWorker?.register("/worker.js").then(({ active }) => {
  if (!serviceWorker.controller) active?.postMessage("claim");
}, () => {});

function keepAwake() {
  if (!document.hidden && document.body.classList.contains("awake")) {
    navigator.wakeLock?.request("screen").catch(() => {});
  }
}
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
