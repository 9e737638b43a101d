"""What outlasts a visit: work, stars, links, files, and the site itself."""

import json
import shutil

from PIL import Image

from game.cli.main import main
from tests.web.visitor import SUB_FOLDER
from tools.build_web.parts import packs
from tools.build_web.site import write_site


def test_two_tabs_keep_the_stars_and_the_work_of_both_even_if_one_is_killed(visit):
    one = visit("puzzle+towers-3")
    other = visit("puzzle+routes-2", beside=one)
    other.keys("ArrowRight " * 8).until(lambda: other.value("shell.puzzles.total_stars"))
    won = other.value("shell.puzzles.total_stars")
    one.page.bring_to_front()
    one.keys("a c a b c b a c b a b c a c").says("Solved")
    for app, row in (one, 1), (other, 2):
        app.page.bring_to_front()
        app.go_to("grid+--size+9x9").drag(app.cell(0, row), app.cell(row, row))
        app.until(lambda app=app: app.value("shell.scenes.autosave.saved(bench) == bench.saved()"))
    for app in one, other:  # with no warning to the page
        app.page.evaluate("stepwell.tab.save = stepwell.tab.frame = () => {}")
        app.page.close()

    again = visit("grid", beside=one)
    assert (again.walls, again.value("shell.puzzles.total_stars")) == (3, 3 + won)
    folder = "shell.data_folder.path"
    earlier = again.value(f"[it.read_text() for it in {folder}.glob('earlier/**/*.json')]")
    assert any(json.loads(text).get("rows", [""] * 2)[1].startswith("##.") for text in earlier)


def test_storage_that_is_refused_gives_one_notice_and_the_game_goes_on(visit):
    script = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    app = visit("puzzle+towers-3", script=script).keys("a c")
    assert "can’t keep all your work" in app.page.get_by_role("note").text_content()
    app.page.get_by_role("button", name="Close").click()
    app.keys("a b c b a c b a b c a c").says("Solved in 7 moves")
    assert app.page.locator("#warning").is_hidden()


def test_it_works_offline_and_takes_a_second_build_whole(visit, built, serve, tmp_path):
    shutil.copytree(built, root := tmp_path / "www")
    app = visit((server := serve(root)).site)
    app.page.wait_for_function("navigator.serviceWorker.controller")
    assert not app.devtools.send("Page.getAppManifest")["errors"]
    server.is_down = True
    app.devtools.send("Network.clearBrowserCache")
    app.reload().go_to("trace+--example+factorial+--step+end").says("120")

    parts = packs()
    own = parts.packs["stepwell"]
    lesson = "assets/lessons/1-recursion.toml"
    own[lesson] = own[lesson].replace(b'title = "Recursion"', b'title = "Second build"')
    write_site(root / SUB_FOLDER, parts)
    assert not app.go_to("").reload().control("Second build").count()
    server.is_down, server.requests = False, []
    assert app.reload().control("Second build").count()
    release = app.page.evaluate("stepwell.release.name")
    is_active = """async (release) => {
        const { installing, waiting } = await navigator.serviceWorker.getRegistration();
        return !installing && !waiting && (await caches.keys()).at(-1).endsWith(release);
    }"""
    app.until(lambda: app.page.evaluate(is_active, release))
    assert not [line for line in server.requests if "runtime-" in line]  # which has not changed
    server.is_down = True
    app.devtools.send("Network.clearBrowserCache")
    assert app.reload().control("Second build").count()


def test_a_shared_link_opens_the_same_scene_in_a_fresh_browser_and_on_the_desktop(visit, report):
    app = visit("grid+--maze+wilson+--seed+7+--algorithm+bfs,astar+--step+40", phone=True)
    sentence = app.value("bench.sentence()")
    link = app.file_menu("Share a link").says("Copied").clipboard()
    assert report("open", link) == report(
        *["grid", "--maze", "wilson", "--seed", "7", "--algorithm", "bfs,astar", "--step", "40"]
    )

    reader = visit("grid")
    reader.drag(reader.cell(1, 1), reader.cell(5, 1))
    fragment = link.partition("#")[2]
    for bad, cause in (
        (fragment[:-20], "damaged or cut short"),
        (fragment.replace("scene1", "scene2"), "A newer Stepwell"),
        (fragment + "A" * 600_000, "too long"),
        ("open+/data/settings.json", "can’t open a file"),
    ):
        assert reader.go_to(bad).says(cause).keys("Escape").walls == 5
    assert reader.go_to(fragment).value("bench.sentence(), bench.player.position") == [sentence, 40]
    assert reader.keys("Control+z").walls == 5
    assert visit(link).value("bench.sentence(), bench.player.position") == [sentence, 40]


def test_boards_and_pictures_are_opened_saved_and_exported(visit, report, tmp_path):
    maze = "grid --size 11x7 --maze prim --seed 2"
    for name in "maze.png", "maze.txt":
        assert main([*maze.split(), "--save", str(tmp_path / name)]) == 0
    large = Image.open(tmp_path / "maze.png").convert("RGB").resize((220, 140), Image.NEAREST)
    rows, app = (tmp_path / "maze.txt").read_text(), visit()
    for name in "maze.png", "large.jpg", "large.bmp", "large.gif", "large.ppm":
        if name.startswith("large"):
            large.save(tmp_path / name)
        app.go_to(f"grid+--size+5x5+--start+0,{len(name) % 5}").open(tmp_path / name)
        app.until(lambda: app.value("bool(shell.controls.popup) or bench.setup.board.width > 5"))
        if app.value("bool(shell.controls.popup)"):
            app.keys("Enter")
        saved = app.file_menu("Save…").click("Text").download("Save")
        assert saved.path().read_text() == rows, name

    app.file_menu("Save…").click("Picture").download("Save").save_as(tmp_path / "saved.png")
    assert report("grid", tmp_path / "saved.png") == report("grid", tmp_path / "maze.png")
    picture = app.file_menu("Export a picture…").download("Export")
    assert Image.open(picture.path()).size == (1280, 800)
    app.go_to("hanoi+--disks+1+--step+1").file_menu("Export a picture…")
    film = Image.open(app.click("The run", "Stage alone").download("Export").path())
    first = film.convert("RGB")
    film.seek(film.n_frames - 1)
    assert film.n_frames > 10 and film.convert("RGB").tobytes() != first.tobytes()
    app.go_to("fibonacci+3").file_menu("Export a picture…")
    assert b">fib(3)</text>" in app.click("For print").download("Export").path().read_bytes()

    dropping = """([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([text], "board.txt"));
        else data.setData("text/plain", text);
        const options = { dataTransfer: data, clipboardData: data, bubbles: true };
        const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Kind(kind, options));
    }"""
    for kind, text in ("drop", "S.#\n..#\n..E\n"), ("paste", "S##\n..#\n#.E\n"):
        app.page.evaluate(dropping, [kind, text])
        app.until(
            lambda text=text: app.value("bench.name") == "grid" and app.walls == text.count("#")
        )


def test_when_storage_is_full_earlier_work_gives_way_to_new_work(visit):
    app = visit("grid+--size+9x9")
    app.page.evaluate("""() => {
        for (let size = 1 << 22, at = 0; size > 16; at++) {
            const name = `stepwell/earlier/grid-${at}.json`;
            try { localStorage.setItem(name, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    app.page.mouse.move(*app.cell(0, 0))
    app.page.mouse.down()
    app.until(lambda: app.value("tab._storage.is_refused"))  # in the middle of the stroke
    app.settled().page.mouse.move(*app.cell(5, 0), steps=3)
    app.page.mouse.up()
    app.page.get_by_role("note").wait_for()
    assert app.reload().walls == 6
