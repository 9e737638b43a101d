import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.conftest import ROOT
from tests.web.visitor import DESKTOP, PHONE, SUB_FOLDER, Server, Visitor


@pytest.fixture(scope="session")
def browser():
    missing = [each for each in ("chromium", "npm") if not shutil.which(each)]
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing.append("playwright")
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"it needs {', '.join(missing)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def built(browser, tmp_path_factory):
    """The folder above the site, which all of pytest's workers share."""
    shared = tmp_path_factory.getbasetemp()
    root = (shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared) / "www"
    with FileLock(f"{root}.lock"):
        if not root.exists():
            command = [sys.executable, "-m", "tools.build_web", root / SUB_FOLDER]
            subprocess.run(command, cwd=ROOT, check=True)
    return root


@pytest.fixture
def serve():
    servers = []
    yield lambda folder: servers.append(Server(folder)) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def server(built, serve):
    return serve(built)


@pytest.fixture
def visit(browser, server):
    """Opens a fragment or a whole address in a fresh browser, or in a second tab `beside` one."""
    visitors = []

    def visit(link="", phone=False, beside=None, script="", waits=True, **settings):
        usual = PHONE if phone else DESKTOP
        context = beside.context if beside else browser.new_context(**usual | settings)
        context.add_init_script(script or ";")
        address = link if link.startswith("http") else f"{server.site}#{link}"
        visitors.append(visitor := Visitor(context, address, phone))
        return visitor.started() if waits else visitor

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert not [error for visitor in visitors for error in visitor.errors]
