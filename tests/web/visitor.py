"""Serves the site, and drives it in a browser as a user does: by pointer, finger and keys."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_FOLDER = "course/stepwell/"
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"}
PHONE = DESKTOP | {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
PATIENCE = 90  # seconds


class Server:
    def __init__(self, folder):
        self.requests, self.is_down = [], False
        server = self

        class Handler(SimpleHTTPRequestHandler):
            def parse_request(self):
                server.requests.append(self.raw_requestline.decode("latin-1").strip())
                return not server.is_down and super().parse_request()

            def log_message(self, *words):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        threading.Thread(target=self._http.serve_forever, daemon=True).start()
        self.root = f"http://localhost:{self._http.server_port}/"
        self.site = self.root + SUB_FOLDER

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class Visitor:
    def __init__(self, context, address, is_phone=False):
        self.context, self.is_phone = context, is_phone
        self.page = self.frame = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.devtools = context.new_cdp_session(self.page)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(address)

    def started(self):
        self.frame.wait_for_function(
            "window.stepwell?.tab || document.querySelector('[role=alert]')"
        )
        assert not self.alert
        return self.settled()

    def reload(self):
        self.page.reload()
        return self.started()

    def go_to(self, fragment):
        self.frame.evaluate("fragment => { location.hash = fragment; }", fragment)
        return self.settled()

    @property
    def alert(self):
        return "".join(self.frame.locator("[role=alert]").all_text_contents())

    @property
    def status(self):
        return self.frame.get_by_role("status").text_content()

    @property
    def words(self):
        return self.frame.locator("#words").text_content()

    def value(self, expression, before=""):
        """Asks the page's Python, which has `shell`, and `bench` for the scene."""
        code = (
            "shell = tab.app.shell; bench = shell.scenes.bench\n"
            f"{before}\nimport json; json.dumps(({expression}))"
        )
        script = """code => {
            const globals = stepwell.python.toPy({ tab: stepwell.started });
            const result = stepwell.python.runPython(code, { globals });
            globals.destroy();
            return result;
        }"""
        return json.loads(self.frame.evaluate(script, code))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and not self.alert, self.alert or self.status
            self.page.wait_for_timeout(50)
        return self

    def says(self, text):
        return self.until(lambda: text in self.status or text in self.words)

    def settled(self):
        """Waits for a few frames, and until the mirrored controls are those on the screen."""
        self.frame.evaluate(
            "new Promise(done => setTimeout(() => requestAnimationFrame(done), 250))"
        )
        return self

    def control(self, label):
        return self.frame.get_by_label(label, exact=True).last

    def click(self, *targets):
        """Each is a point, or the label of a control, whose place on the canvas is clicked."""
        for target in targets:
            if isinstance(target, str):
                box = self.control(target).bounding_box()
                target = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(*target)
            self.settled()
        return self

    def file_menu(self, item):
        return self.click(*(["Menu", "File…"] if self.is_phone else ["File"]), item)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def drag(self, start, *points):
        if self.is_phone:
            self.touch("touchStart", start)
            for point in points:
                self.touch("touchMove", point)
            self.touch("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            for point in points:
                self.page.mouse.move(*point, steps=3)
            self.page.mouse.up()
        return self.settled()

    def keys(self, chords):
        for chord in chords.split():
            self.page.keyboard.press(chord)
        return self.settled()

    def cell(self, x, y):
        return self.value(f"bench.controller.stage.tilings[0].centre({x}, {y})")

    def peg(self, name):
        return self.value(f"bench.controller.hand.layout.lane({'ABC'.index(name)}).centre")

    @property
    def walls(self):
        return self.value("bench.setup.board.cells.count(0)")

    def open(self, *files):
        with self.page.expect_file_chooser() as chooser:
            self.file_menu("Open…")
        chooser.value.set_files(files)
        return self.settled()

    def download(self, *clicks):
        with self.page.expect_download() as download:
            self.click(*clicks)
        return download.value

    def clipboard(self):
        self.context.grant_permissions(["clipboard-read"])
        return self.page.evaluate("navigator.clipboard.readText()")
