"""What a reader does on the page, and what they see."""

DESKTOP = {"width": 1400, "height": 900}
PHONE = {"width": 390, "height": 800}
DRAWN = "main[aria-busy=false]"
_PATIENCE = 60_000  # milliseconds


class Reader:
    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(_PATIENCE)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("request", self._note_request)
        self.dialog = self.page.locator("dialog")

    def _note_request(self, request):
        if not request.url.startswith(("file:", "blob:")):
            self.faults.append(request.url)

    def wait(self):
        """Until the page shows its address. The event of a change of address may still be on its way."""
        self.page.evaluate("new Promise((resolve) => setTimeout(resolve))")
        self.page.wait_for_selector(DRAWN, state="attached")
        return self

    def visit(self, published, fragment=""):
        self.page.goto(f"{published.address}#{fragment}" if fragment else published.address)
        return self.wait()

    def back(self):
        self.page.go_back()
        return self.wait()

    def forward(self):
        self.page.go_forward()
        return self.wait()

    def reload(self):
        self.page.reload()
        return self.wait()

    def search(self, text):
        self.page.fill("#search", text)
        self.page.press("#search", "Enter")
        return self.wait()

    def choose(self, **choices):
        for name, value in choices.items():
            self.page.select_option(f"#{name.replace('_', '-')}", value)
        return self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.wait()

    def click(self, target):
        (self.page.locator(target) if isinstance(target, str) else target).click()
        return self.wait()

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def calls(self):
        return self.texts("#answers-table .name")

    def features(self):
        return self.texts("#matrix .row-name")

    def backends(self):
        return self.texts("#answers-table .backend")

    def _column(self, backend):
        return next(place for place, heading in enumerate(self.backends()) if heading.startswith(backend))

    def answer(self, call, backend):
        row = self.page.locator("#answers-table tbody tr").nth(self.calls().index(call))
        return row.locator("td").nth(self._column(backend))

    def cell(self, feature, backend, occurrence=0):
        places = [place for place, name in enumerate(self.features()) if name == feature]
        return self.page.locator("#matrix tr.feature").nth(places[occurrence]).locator("td").nth(self._column(backend))
