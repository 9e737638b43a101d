"""A user's Python in a browser: it waits for Run, is kept apart, and is ended at its limits."""

from urllib.parse import quote_plus

from game.core.document import Document
from game.core.link import link_to
from game.core.resources import ASSETS
from game.student.code import OwnCode
from game.subjects.calls.model.function import FunctionSetup

ENDING = "bench.controller.timeline.runs[0].ending"
OUTPUT = "bench.controller.timeline.runs[0].recording.output"


def fragment_of(source, call=""):
    setup = FunctionSetup(OwnCode(source, "theirs.py", call=call))
    return link_to(Document("trace", setup), "").removeprefix("#")


def ended(app):
    app.until(lambda: app.value(f"bool(bench.controller.timeline.runs and {ENDING})"))
    return app.value(f"{ENDING}._asdict()")


def run(app, source, call="", flags=""):
    return ended(app.go_to(fragment_of(source, call) + flags).click("Run this code"))


def test_a_links_code_waits_for_run_and_reaches_neither_storage_nor_the_network(
    visit, serve, tmp_path
):
    other = serve(tmp_path)
    source = f"""
import js
from pyodide.code import run_js
def attempt(name, action):
    try:
        print(name, action())
    except BaseException:
        print(name, "refused")
def get():
    request = js.XMLHttpRequest.new()
    request.open("GET", "{other.root}request", False)
    request.send()
    return "sent"
attempt("request", get)
attempt("script", lambda: js.importScripts("{other.root}script"))
attempt("eval", lambda: run_js("1"))
attempt("local", lambda: js.localStorage.length)
attempt("indexed", lambda: js.indexedDB.open("any"))
attempt("caches", lambda: js.caches.keys())
attempt("page", lambda: js.document.title)
attempt("data", lambda: open("/data/settings.json").read())
print("origin", js.origin)
attempt("", lambda: js.fetch("{other.root}fetch") and "")
attempt("", lambda: js.WebSocket.new("{other.root.replace("http", "ws")}socket") and "")
attempt("", lambda: js.Worker.new("{other.root}worker") and "")
"""
    app = visit().keys("t")  # so that there are settings
    app.page.evaluate("""() => {
        const { recorder } = stepwell.page, start = recorder.start.bind(recorder);
        window.runs = [];
        recorder.start = (...job) => runs.push(job[0]) && start(...job);
    }""")
    evil_call = "trace+--example+factorial+" + quote_plus("'print(\"theirs\")'")
    for fragment in fragment_of(source) + "+--run", evil_call + "+--run":
        assert app.go_to(fragment).keys("Space").control("Run this code").count()
    app.go_to(fragment_of(source) + "+--trust").says("can’t use --trust").keys("Escape")
    assert not [job for job in app.page.evaluate("runs") if "theirs" in job]

    assert run(app, source)["outcome"] == "returned"
    printed = dict(line.partition(" ")[::2] for line in app.value(OUTPUT).splitlines())
    names = ["request", "script", "eval", "local", "indexed", "caches", "page", "data"]
    assert {name: printed[name] for name in names} == dict.fromkeys(names, "refused")
    assert printed["origin"] == "null" and not other.requests
    app.page.evaluate(f"fetch('{other.root}control', {{ mode: 'no-cors' }})")
    assert len(other.requests) == 1  # so a request would have been seen


def test_code_is_ended_at_each_limit_and_the_page_goes_on(visit):
    app = visit(phone=True)
    endless = "def f(n):\n    while True:\n        try:\n            sum(iter(int, 1))\n        except:\n            pass\n"
    assert run(app, endless, "f(1)", "+--time-limit+1")["limit"] == "time"
    app.click("Last step").says("time limit of 1 s")

    deep = "import sys\nsys.setrecursionlimit(10**5)\ndef f(n):\n    return n and sum(map(f, [n - 1]))\n"
    assert run(app, deep, "f(50000)")["limit"] == "stack"
    cached = "from functools import cache\n@cache\ndef f(n):\n    return n and n + f(n - 1)\n"
    assert run(app, cached, "f(900)")["value"] == str(900 * 901 // 2)
    assert run(app, "def f(n):\n    return f(n)\n", "f(1)")["error"].startswith("RecursionError")
    threaded = "import threading, numpy\ndef main():\n    print(numpy.arange(5).sum())\nthreading.Thread(target=main).start()\n"
    assert run(app, threaded)["outcome"] == "returned" and app.value(OUTPUT) == "10\n"


def test_code_is_edited_in_the_page_and_checked(visit, tmp_path):
    app = visit("trace+--example+factorial").click("Code", "Edit the code…")
    area = app.page.get_by_role("textbox").last
    area.fill("def factorial(n):")
    area.press("Enter")
    app.page.keyboard.type("return 7 * n")
    app.reload().click("Code", "Edit the code…")  # what was typed is still there
    app.page.get_by_role("button", name="Use this code").click()
    assert (
        ended(app.until(lambda: "7 * n" in app.value("bench.setup.code.source")))["value"] == "35"
    )

    search = (ASSETS / "starters" / "search.py").read_text()
    (tmp_path / "helper.py").write_text(search)
    (tmp_path / "mine.py").write_text(
        "import helper\ndef bfs(graph, start, goal):\n    graph.neighbors(start)\n    return helper.search(graph, start, goal)\n"
    )
    app.go_to("grid").open(tmp_path / "mine.py", tmp_path / "helper.py").click("Run this code")
    app.keys("Control+k").until(lambda: app.value("bool(bench.code.report)"))
    assert app.value("bench.code.report.verdict") == "passed"
    app.file_menu("Edit the code…").page.get_by_role("textbox").last.press_sequentially("# mine\n")
    app.page.keyboard.press("Control+Enter")
    app.until(
        lambda: app.value("not bench.setup.own_code[0].file and bench.player.timeline.complete")
    )
    assert app.value("bench.player.timeline.traces[0].cost") == 20  # it still finds its helper
    assert not app.keys("Control+z").value("'# mine' in bench.setup.own_code[0].source")

    (tmp_path / "solver.py").write_text(
        "def hanoi(n, a, b, c):\n    if n:\n        hanoi(n - 1, a, c, b)\n"
        "        print(a, '->', c)\n        hanoi(n - 1, a, b, c)\n"
    )
    app.go_to("hanoi").open(tmp_path / "solver.py").click("Run this code")
    app.keys("Control+k").until(lambda: app.value("bool(bench.code.report)"))
    assert app.value("bench.code.report.fault") == "illegal"


def test_a_table_is_found_and_drawn(visit):
    app = visit()
    source = "def f():\n t = [1] * 4\n for i in (2, 3):\n  t[i] = t[i - 1] + t[i - 2]"
    assert run(app, source, "f()")["error"] is None
    app.until(lambda: app.value("bench.controller.table_stage.rect.width > 0"))
    assert app.value("bench.controller.timeline.table.text((0, 3), 2)") == "3"


def test_a_function_is_checked_against_its_doctest(visit):
    source = 'def ways(n):\n    """\n    >>> ways(0)\n    1\n    """\n    return n\n'
    run(app := visit(), source, "ways(0)")
    app.click("Check").until(lambda: app.value("bool(bench.code.origin)"))
    assert app.value("bench.code.check.report.counterexample")["expected"] == "1"


def test_a_function_is_checked_against_a_solution_and_a_table_is_filled(visit, tmp_path):
    wrong = "def ways(n):\n    return n if n < 2 else ways(n - 1) + ways(n - 2)\n"
    (tmp_path / "solution.py").write_text(wrong.replace("return n", "return 1"))
    run(app := visit(phone=True), wrong, "ways(4)")
    app.click("Check").until(app.control("Open a solution…").count)
    with app.page.expect_file_chooser() as chooser:
        app.settled().click("Open a solution…")
    chooser.value.set_files(tmp_path / "solution.py")
    app.until(app.control("Run this code").count).settled().click("Run this code")
    app.says("ways(0) gives 0, not 1")
    app.go_to("trace+--example+edit-distance").says("fill the table dp").click("Last step")
    app.says("after 42 writes")
