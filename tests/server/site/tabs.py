"""Browser tabs that tests take turns to use: a used one loads a page three times as fast."""

from collections import defaultdict

USUAL = {
    "viewport": {"width": 1280, "height": 800},
    "reduced_motion": "reduce",
    "service_workers": "block",
}


class Tabs:
    """Each has a browser profile of its own, so that two tabs are two people."""

    def __init__(self, browser):
        self._browser, self._free, self._kinds = browser, defaultdict(list), {}

    def take(self, options, *, disposable):
        """`disposable` is for a test that changes its tab in ways that can't be undone."""
        kind = repr(sorted(options.items()))
        if not disposable and self._free[kind]:
            return self._free[kind].pop()
        page = self._browser.new_context(**USUAL | options).new_page()
        if not disposable:
            self._kinds[page] = kind
        return page

    def give_back(self, page, origin):
        """It forgets everything but the site's files."""
        context = page.context
        if page not in self._kinds or context.pages != [page]:
            return context.close()
        if page.url.startswith(origin):
            page.evaluate("sessionStorage.clear()")
        page.goto("about:blank")
        context.clear_cookies()
        page.unroute_all(behavior="ignoreErrors")
        page.mouse.move(0, 0)
        context.set_offline(False)
        tools = context.new_cdp_session(page)
        tools.send(
            "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
        )
        tools.send("Page.resetNavigationHistory")
        tools.detach()
        return self._free[self._kinds[page]].append(page)
