// Keeping the screen on while the table is in sight. Browsers offer this only on loopback and over HTTPS.

let held = false;

async function stayAwake() {
  if (held || document.hidden || !("wakeLock" in navigator)) return;
  held = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => (held = false));
  } catch {
    held = false; // the battery is low, or the browser wants a tap first
  }
}

// A lock is let go whenever its page is hidden.
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake);
stayAwake();
