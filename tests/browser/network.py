"""A connection that is slow or loses answers, exactly when a test says so."""


class SlowAnswers:
    """The server gets these requests at once. Their answers wait for `deliver`."""

    def __init__(self, person, address):
        self._person, self._address, self._waiting = person, address, []
        person.page.route(address, self._hold)

    def _hold(self, route):
        self._waiting.append((route, route.fetch()))

    def wait(self):
        self._person.until(lambda: self._waiting)

    def deliver(self):
        self.wait()
        route, response = self._waiting.pop(0)
        route.fulfill(response=response)

    def lose(self):
        self.wait()
        self._waiting.pop(0)[0].abort()

    def end(self):
        self._hold = lambda route: route.continue_()
        self._person.page.route(self._address, self._hold)
        while self._waiting:
            self.deliver()


class SlowRequests:
    """These requests reach the server only after `deliver`."""

    def __init__(self, person, address):
        self._person, self._waiting = person, []
        person.page.route(address, lambda route: self._waiting.append(route))

    def deliver(self):
        self._person.until(lambda: self._waiting)
        self._waiting.pop(0).continue_()
