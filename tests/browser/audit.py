"""Checks what a page shows now: WCAG 2.2 AA by axe-core, and whether it suits a thumb."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
_LESS_CONTRAST = _WCAG | {"rules": {"color-contrast": {"enabled": False}}}
# A theme changes nothing but colours.
_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}

_VIOLATIONS = """async ([scope, rules]) => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const options = { ...rules, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(scope, options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""

# WCAG exempts a link inside a sentence.
_SMALL_TARGETS = """(scope) => {
  const inSentence = (control) => control.matches("a") &&
    getComputedStyle(control).display === "inline" &&
    control.parentElement.textContent.trim() !== control.textContent.trim();
  const isStretched = (link) => getComputedStyle(link, "::after").inset === "0px";
  const area = (control) => (isStretched(control) ? control.offsetParent : control);
  return [...scope.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility() && !control.matches(".skip, :disabled"))
    .filter((control) => !inSentence(control))
    .map((control) => (/checkbox|radio/.test(control.type) && control.labels[0]) || control)
    .map((control) => [control.outerHTML.slice(0, 90), area(control).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
    .map(([html, box]) => `target of ${box.width} × ${box.height}: ${html}`);
}"""

_UNFOLD = "scope => scope.querySelectorAll('details:not(.menu)').forEach((d) => (d.open = true))"


class Audit:
    """Collects findings, so that one run shows them all."""

    def __init__(self):
        self.findings = []

    def __call__(self, person, name, scope="html"):
        page, place = person.page, person.find(scope)
        if not page.evaluate("'axe' in window"):
            page.evaluate(_AXE)
        place.evaluate(_UNFOLD)
        found, screen = [], page.viewport_size
        if scope == "#dialog":
            # axe takes a field that is scrolled under a sticky button for a small one.
            page.set_viewport_size({**screen, "height": 2000})
        # Contrast takes most of the time, and a dialog has the same colours at every width.
        is_repeat = scope == "#dialog" and person.on_phone
        runs = {"dark": _LESS_CONTRAST} if is_repeat else {"dark": _WCAG, "light": _COLOURS}
        for theme, rules in runs.items():
            page.emulate_media(color_scheme=theme)
            found += [f"{theme}: {text}" for text in page.evaluate(_VIOLATIONS, [scope, rules])]
        page.set_viewport_size(screen)
        # A phone's browser widens its viewport to fit, so the device's width is the measure.
        if place.evaluate("scope => scope.scrollWidth") > screen["width"]:
            found.append("scrolls sideways")
        if person.on_phone:
            found += place.evaluate(_SMALL_TARGETS)
        self.findings += [f"{name}: {text}" for text in found]

    def expect_nothing(self):
        assert not self.findings, "\n".join(self.findings)
