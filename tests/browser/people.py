"""People with a browser each, watched for script errors, CSP violations and reloads."""

import ssl
import time
from contextlib import contextmanager
from functools import cached_property
from urllib.parse import urljoin

import httpx
from playwright.sync_api import expect

PATIENCE_MS = 30_000
PASSWORD = "a long password"
LAN_HOST = "table.test"

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_WATCH = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP: ${event.violatedDirective} forbids ${event.blockedURI}`));
});
window.presses = 0;
addEventListener("pointerdown", () => window.presses++, true);
"""
# A control that has just moved takes no click, so a person looks before they press. To spare the
# tests that wait, the clock that the guard reads is put forward whenever a press was newly aimed.
_LOOK_BEFORE_PRESSING = """{
  const clocks = new WeakSet();
  let [waited, hasAimed] = [0, false];
  window.look = () => {
    waited += 3_600_000;
    if (clocks.has(performance)) return;
    const now = performance.now.bind(performance);
    performance.now = () => now() + waited;
    clocks.add(performance);
  };
  addEventListener("pointermove", () => (hasAimed = true), true);
  addEventListener("pointerdown", ({ pointerType }) => {
    if ((hasAimed || pointerType === "touch") && !window.isHasty) look();
    hasAimed = false;
  }, true);
}"""


class Person:
    """Acts in `page`. `api` is for setting a scene up, and for seeing what the server has."""

    def __init__(self, crowd, device, cookies, options):
        self.crowd, self.url = crowd, crowd.server.url
        self.http = httpx.Client(
            base_url=self.url, cookies=cookies, verify=_NO_TLS, trust_env=False, timeout=60
        )
        self.on_phone, self.has_touch = device is PHONE, "has_touch" in device
        usual = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
        self._options = usual | device | options
        self.screens = self._expected_screens = 0
        self._faults = []

    @cached_property
    def page(self):
        context = self.crowd.chromium.new_context(**self._options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_WATCH)
        context.add_init_script(_LOOK_BEFORE_PRESSING)
        cookies = self.http.cookies.items()
        context.add_cookies([{"name": n, "value": v, "url": self.url} for n, v in cookies])
        context.on("weberror", lambda found: self._faults.append(found.error.stack))
        page = context.new_page()
        page.on("domcontentloaded", self._count_screen)
        page.on("console", self._read_console)
        page.on("dialog", lambda question: question.accept())
        return page

    def _count_screen(self):
        self.screens += 1

    def _read_console(self, message):
        # htmx catches what its hooks throw, and logs it.
        is_network = any(words in message.text for words in ("Failed to fetch", "timeout"))
        if message.type == "error" and message.text.startswith("htmx") and not is_network:
            self._faults.append(message.text)

    def leave(self):
        """Close the browser, and say what went wrong in it."""
        if "page" in vars(self):
            self.page.context.close()
        self.http.close()
        if self.screens != self._expected_screens:
            self._faults.append(f"{self.screens} pages loaded, not {self._expected_screens}")
        return self._faults

    def submit(self, path, **fields):
        self.http.get(path)
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        answer = self.http.post(path, data=fields)
        assert answer.is_redirect, answer.text

    def api(self, method, path, **body):
        answer = self.http.request(
            method,
            f"/api/v1/{path}",
            json=body or None,
            headers={"X-CSRFToken": self.http.cookies["csrftoken"]},
        )
        assert answer.is_success, answer.text
        return answer.json()

    @contextmanager
    def moving_on(self):
        """A new page may load only in here."""
        self._expected_screens += 1
        with self.page.expect_event("domcontentloaded"):
            yield
        expect(self.find("body:is([data-live], :not([data-screen]))")).to_be_attached()

    def open(self, path):
        with self.moving_on():
            self.page.goto(urljoin(self.url, path))
        return self

    def follow(self, control):
        with self.moving_on():
            self.press(control)

    def reload(self):
        with self.moving_on():
            self.page.reload()

    def find(self, selector):
        return self.page.locator(selector)

    @property
    def dialog(self):
        return self.find("#dialog")

    def press(self, control):
        control.tap() if self.has_touch else control.click()

    def press_at(self, point):
        """Whatever stands there now."""
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    @contextmanager
    def in_no_time(self):
        """In here nobody looks before pressing, and time stands still however slow the machine."""
        self.page.evaluate("""async () => {
          await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
          look();
          const [running, stopped] = [performance.now, performance.now()];
          performance.now = () => stopped;
          window.isHasty = true;
          window.calmDown = () => ([performance.now, window.isHasty] = [running, false]);
        }""")
        yield
        self.page.evaluate("void calmDown()")

    def show(self, pane):
        """Where panes stand side by side, there is no tab to press."""
        tab = self.find(f".tabs [data-tab={pane}]")
        if tab.is_visible():
            self.press(tab)
        return self.find(f"[data-pane={pane}]")

    def menu(self):
        self.press(self.find(".menu > summary"))
        return self.find(".menu > nav")

    @contextmanager
    def pressing(self, times):
        """The page itself counts the clicks and taps in here."""
        before = self.page.evaluate("window.presses")
        yield
        assert self.page.evaluate("window.presses") - before == times

    def until(self, condition):
        """For what `expect` cannot see."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "It never came true."
            self.page.wait_for_timeout(50)

    @contextmanager
    def offline(self):
        self.page.context.set_offline(True)
        expect(self.find("body")).not_to_have_attribute("data-live", "")
        yield
        self.page.context.set_offline(False)
        expect(self.find("body")).to_have_attribute("data-live", "")


class Crowd:
    """Everybody in one test. It fails at its end if anything went wrong for any of them."""

    def __init__(self, chromium, server):
        self.chromium, self.server = chromium, server
        self._people = []

    def __enter__(self):
        self._log_before = len(self.server.log)
        return self

    def __exit__(self, *error):
        faults = [fault for person in self._people for fault in person.leave()]
        assert not faults, faults
        log = self.server.log[self._log_before :]
        assert "Traceback" not in log, log

    def person(self, device=LAPTOP, cookies=None, **options):
        self._people.append(Person(self, device, cookies, options))
        return self._people[-1]

    def sign_up(self, username):
        person = self.person()
        person.submit("/", username=username, password=PASSWORD, name="A first campaign")
        return person
