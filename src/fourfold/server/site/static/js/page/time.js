// Waiting, and asking again.

const REFRESH_MS = 60_000;

/** @param {number} ms @returns {Promise<void>} */
export async function pause(ms) {
  if (ms > 0) await new Promise((resume) => setTimeout(resume, ms));
}

/**
 * Runs a job now, and again from time to time while the page is in sight.
 * @param {() => unknown} job
 * @param {number} [ms] between runs
 */
export function keepFresh(job, ms = REFRESH_MS) {
  const refresh = () => document.hidden || job();
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, ms);
  job();
}
