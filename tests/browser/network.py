"""A connection that is slow or loses answers, exactly when a test says so."""


class SlowAnswers:
    """The server gets these requests at once. Their answers wait for `end`."""

    def __init__(self, person, address):
        self._person, self._waiting, self._is_slow = person, [], True
        person.page.route(address, self._hold)

    def _hold(self, route):
        response = route.fetch()
        if self._is_slow:
            self._waiting.append((route, response))
        else:
            route.fulfill(response=response)

    def wait(self):
        self._person.until(lambda: self._waiting)

    def lose(self):
        self.wait()
        self._waiting.pop(0)[0].abort()

    def end(self):
        self._is_slow = False
        for route, response in self._waiting:
            route.fulfill(response=response)


def lose_receipts(person):
    """The page cannot find out whether an action without an answer has arrived."""
    person.page.route("**/receipt/?*", lambda route: route.abort())


class SlowRequests:
    """These requests reach the server only after `deliver`."""

    def __init__(self, person, address):
        self._person, self._waiting = person, []
        person.page.route(address, lambda route: self._waiting.append(route))

    def deliver(self):
        self._person.until(lambda: self._waiting)
        self._waiting.pop(0).continue_()


# A script for a page: all that it sends or hears takes 150 ms longer.
SLOW_LINE = """{
  const later = () => new Promise((done) => setTimeout(done, 150));
  const quick = fetch;
  window.fetch = (...request) => later().then(() => quick(...request)).finally(later);
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(hear) { set.call(this, hear && ((message) => later().then(() => hear(message)))); },
  });
}"""
