// Tells a course that holds this page, such as Moodle's, when it has been played. SCORM 1.2.

/** @typedef {Record<string, (...values: string[]) => string>} Api */

/** @param {Window | null} start @returns {Api | null} */
function findApi(start) {
  try {
    for (let around = start; around; around = around.parent === around ? null : around.parent) {
      if ("API" in around) return /** @type {Api} */ (around.API);
    }
  } catch {
    // A window of another site, which is no course of ours.
  }
  return null;
}

/** Returns what reports completion, with a score from 0 to 100 if there is one. The best score is kept. */
export function joinCourse() {
  const api = findApi(window) ?? findApi(window.opener);
  if (!api?.LMSInitialize || String(api.LMSInitialize("")) !== "true") return () => {};
  if (!["completed", "passed"].includes(api.LMSGetValue("cmi.core.lesson_status"))) {
    api.LMSSetValue("cmi.core.lesson_status", "incomplete");
    api.LMSCommit("");
  }
  addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  return (/** @type {number | undefined} */ score = undefined) => {
    if (score !== undefined && score >= Number(api.LMSGetValue("cmi.core.score.raw"))) {
      for (const [name, value] of Object.entries({ min: 0, max: 100, raw: score })) api.LMSSetValue(`cmi.core.score.${name}`, String(value));
    }
    api.LMSSetValue("cmi.core.lesson_status", "completed");
    api.LMSCommit("");
  };
}
