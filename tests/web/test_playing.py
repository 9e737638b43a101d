"""Playing in a browser: by mouse, by touch, and through the mirrored controls."""

import pytest

THREE_DISKS = ["AC", "AB", "CB", "AC", "BA", "BC", "AC"]


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_game_is_won_and_a_board_is_solved_and_both_outlast_a_reload(visit, server, phone):
    script = """const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () {
            window.heard = true;
            start.call(this);
        }"""
    app = visit("puzzle+towers-3", phone, script=script)
    for source, target in THREE_DISKS:
        app.drag(app.peg(source), app.peg("B"), app.peg(target))
    assert app.says("Solved in 7 moves").page.evaluate("window.heard")

    app.go_to("grid+--size+9x9+--start+4,8+--goal+4,0")
    app.drag(app.cell(1, 4), app.cell(4, 4), app.cell(7, 4)).click("Last step")
    app.says("which costs 16")  # four cells to the side, eight up, and four back
    app.drag(app.cell(0, 0), app.cell(2, 0))
    assert app.reload().walls == 10
    assert app.value("shell.puzzles.total_stars") == 3
    assert all(line.split()[1].startswith("/course/stepwell/") for line in server.requests if line)


def test_a_finger_joins_two_nodes_of_a_graph_that_came_in_a_link(visit, tmp_path):
    app = visit("graph+--algorithm+bfs+--goal+B+--start+G", phone=True)
    places = dict(app.value("bench.controller.stage.pane(0).targets()"))
    start, end = ((x + w / 2, y + h / 2) for x, y, w, h in (places["G"], places["B"]))
    app.drag(start, (start[0] - 40, start[1] + 40), end).keys("Enter").click("Last step")
    assert app.says("G → B costs 1").reload().value("len(bench.setup.graph.edges)") == 9
    (file := tmp_path / "two.dot").write_text("digraph { S -> G [label=4] }")
    app.open(file)
    app.until(lambda: app.value("bench.setup.graph.edges") == [[0, 1, 4, True]])


def test_hanoi_is_played_through_the_mirrored_controls(visit):
    app = visit()
    app.frame.get_by_role("button", name="Play", exact=True).dispatch_event("click")
    app.go_to("hanoi+--disks+3")
    pegs = {name: app.frame.get_by_role("button", name=f"Peg {name}.") for name in "ABC"}
    assert "has: 3 2 1." in pegs["A"].get_attribute("aria-label")
    for name in "CAAB":  # an empty peg, a disk that is put back, and an empty peg
        pegs[name].dispatch_event("click")
    app.says("B")
    for name in "".join(THREE_DISKS):
        pegs[name].press("Enter")
    app.says("Solved in 7 moves")
    assert "has: 3 2 1." in pegs["C"].get_attribute("aria-label")

    app.control("Settings, language and help").press("Enter")
    app.control("Tiếng Việt").press("Enter")
    app.until(lambda: app.page.locator("html").get_attribute("lang") == "vi")
    assert app.frame.get_by_role("button", name="Cọc A.").count() == 0  # the popup is over them
    assert app.keys("Escape").frame.get_by_role("button", name="Cọc A.").count() == 1


def test_a_phone_pinches_turns_types_and_presents(visit):
    app = visit("grid", phone=True, color_scheme="light", reduced_motion="reduce")
    assert app.value("shell.preferences.theme.panel, shell.motion.reduced") == [[255] * 3, True]
    side = "bench.controller.stage.tilings[0].side"
    before = app.value(side)
    app.touch("touchStart", (150, 300), (250, 300))
    for spread in 60, 80, 100:
        app.touch("touchMove", (200 - spread, 300), (200 + spread, 300))
    app.touch("touchEnd")
    assert app.settled().value(side) == pytest.approx(2 * before, rel=0.1) and not app.walls

    app.go_to("hanoi+--disks+4+--step+1").click("Go to a step by its number")
    assert app.page.evaluate("document.activeElement.type") == "text"
    composing = {"text": "ni", "selectionStart": 2, "selectionEnd": 2}
    app.devtools.send("Input.imeSetComposition", composing)
    app.devtools.send("Input.insertText", {"text": "12"})
    assert app.keys("Enter").value("bench.player.position") == 12

    app.page.set_viewport_size({"width": 844, "height": 390})
    assert app.settled().value("shell.screen.is_upright, shell.screen.pixel_size") == [
        False,
        [2532, 1170],
    ]
    app.go_to("hanoi+--disks+4+--step+2+--present").click("One step forward")
    app.until(lambda: app.value("bench.player.position") == 3)
    assert not app.click("Close").value("shell.screen.is_presenting")


def test_it_follows_the_browsers_language_and_works_in_a_frame(visit, server, serve, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<h1>Week 3</h1><iframe src="{server.site}#hanoi+--disks+1" width="900" height="640">'
    )
    app = visit(serve(tmp_path).root.replace("localhost", "127.0.0.1"), waits=False, locale="zh-TW")
    app.frame = app.page.frames[1]
    assert app.started().frame.evaluate("document.fonts.check('12px NotoSansTC-Regular', '河')")
    peg = app.frame.get_by_role("button", name="柱子 A。").bounding_box()
    app.click((peg["x"] + 50, peg["y"] + 200)).keys("c")
    app.until(lambda: app.value("shell.puzzles.best(bench.setup.setup.puzzle.name)"))


def test_back_and_reload_return_to_a_screen_a_lesson_and_a_new_solver(visit):
    app, scene = visit(phone=True), "bench.name if bench else shell.scenes.current.title"
    app.click("Puzzles").page.go_back()
    app.settled().click("Lessons", "Recursion", "Skip").reload()
    assert app.value("shell.tutor.progress.number") == 1
    app.go_to("hanoi+--step+1").click("More controls", "Solver…", "New solver…")
    app.page.get_by_role("button", name="Use this code").click()
    app.until(lambda: app.value(scene) == "solver")
    assert app.value("bench.setup.code.name, bench.code.waits_for_run") == ["my_hanoi.py", False]
    assert app.reload().value(scene) == "solver"
    app.page.go_back()
    assert app.settled().value(scene) == "hanoi"


def test_a_browser_that_is_too_old_is_told_so(visit):
    app = visit(script="delete window.DecompressionStream", waits=False)
    assert "can’t run Stepwell" in app.alert
