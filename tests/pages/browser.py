"""Drives a headless Chromium through its DevTools pipe, with the standard library alone."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import time

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
         "--disable-back-forward-cache"]
PATIENCE_SECONDS = 60
# The browser itself acts on a key only if it comes with these.
BROWSER_KEYS = {"Tab": {"windowsVirtualKeyCode": 9}, "Escape": {"windowsVirtualKeyCode": 27},
                "Enter": {"windowsVirtualKeyCode": 13, "text": "\r"}}


def find_chromium():
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not path:
        raise SystemExit("the pages are tested in Chromium: install it, or name it in CHROMIUM")
    return path


class Browser:
    """One tab. `events` has all that Chromium has reported since the page was opened."""

    def __init__(self, folder):
        self.downloads = folder / "downloads"
        self.events = []
        self._sent = 0
        self._unread = b""
        self._session = None
        its_input, self._commands = os.pipe()
        self._replies, its_output = os.pipe()

        def connect_pipe():
            """Chromium expects it at descriptors 3 and 4, where either end may be already."""
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            for number, end in enumerate(ends, 3):
                os.dup2(end, number)

        # Chromium refuses to start as root with its sandbox.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen(
            [find_chromium(), *FLAGS, *sandbox, f"--user-data-dir={folder / 'profile'}"],
            preexec_fn=connect_pipe, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.call("Browser.setDownloadBehavior", behavior="allow",
                  downloadPath=str(self.downloads), eventsEnabled=True)
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.resize(1440, 900)

    def close(self):
        self._session = None
        self.call("Browser.close")
        self._process.wait(PATIENCE_SECONDS)

    def _receive(self):
        while b"\0" not in self._unread:
            if not select.select([self._replies], [], [], PATIENCE_SECONDS)[0]:
                self._process.kill()
            more = os.read(self._replies, 1 << 20)
            if not more:
                raise RuntimeError("Chromium has stopped")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self._sent += 1
        command = {"id": self._sent, "method": method, "params": params}
        if self._session:
            command["sessionId"] = self._session
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._sent:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def wait_for(self, method, times=1, **wanted):
        while sum(wanted.items() <= params.items() for params in self.heard(method)) < times:
            self._receive()

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        self.wait_for("Page.loadEventFired")

    def leave_and_come_back(self):
        """By the browser's Back, to a page that it has to load again."""
        history = self.call("Page.getNavigationHistory")
        self.events.clear()
        self.call("Page.navigate", url="about:blank")
        self.wait_for("Page.loadEventFired")
        self.events.clear()
        self.call("Page.navigateToHistoryEntry",
                  entryId=history["entries"][history["currentIndex"]]["id"])
        self.wait_for("Page.loadEventFired")
        self.evaluate("new Promise((done) => setTimeout(done, 100))")  # it restores forms late

    def press(self, *keys):
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, code=key,
                          **BROWSER_KEYS.get(key, {}))

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          userGesture=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(reply["result"].get("description", reply))
        return reply["result"].get("value")

    def each(self, selector, expression="it.textContent"):
        """The expression's value for each element that matches, which it calls `it`."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{elements}.map((it) => {expression})")

    def count(self, selector):
        return len(self.each(selector, "0"))

    def _act(self, selector, statements):
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"((it) => {{ {statements} }})({element})")

    def click(self, selector):
        self._act(selector, "it.dispatchEvent(new MouseEvent('click', {bubbles: true}))")

    def set(self, selector, value):
        self._act(selector, f"it.value = {json.dumps(value)};"
                  "for (const type of ['input', 'change']) it.dispatchEvent(new Event(type))")

    def download(self, button):
        """The bytes of the file that the button saves."""
        done = sum(each["state"] == "completed" for each in self.heard("Browser.downloadProgress"))
        time.sleep(0.12)  # Chromium starts only ten downloads a second, and drops the rest
        self.click(button)
        self.wait_for("Browser.downloadProgress", done + 1, state="completed")
        [path] = self.downloads.iterdir()
        contents = path.read_bytes()
        path.unlink()
        return contents

    def screenshot(self, path, selector="html"):
        [clip] = self.each(selector, """(({x, y, width, height}) =>
            ({x: x + scrollX, y: y + scrollY, width, height}))(it.getBoundingClientRect())""")
        shot = self.call("Page.captureScreenshot", clip={**clip, "scale": 1},
                         captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(shot["data"]))
