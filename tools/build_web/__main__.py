"""The command line of the site's build. It needs only Python and npm."""

import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools.build_web.parts import BuildError, packs
from tools.build_web.site import check_folder, write_site


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may give scripts a type that browsers refuse.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.build_web", description="Builds the static site.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    about = "then serve it on localhost (port 8000)"
    parser.add_argument("--serve", type=int, nargs="?", const=8000, metavar="PORT", help=about)
    flags = parser.parse_args()
    try:
        check_folder(flags.folder)
        first_bytes = write_site(flags.folder, packs())
        print(f"Built {flags.folder}. A visitor loads {first_bytes / 1e6:.1f} MB to begin.")
        if flags.serve is not None:
            handler = partial(_Handler, directory=flags.folder)
            with ThreadingHTTPServer(("127.0.0.1", flags.serve), handler) as server:
                print(f"Open http://localhost:{server.server_port}/ (Ctrl+C ends it).", flush=True)
                with suppress(KeyboardInterrupt):
                    server.serve_forever()
    except (BuildError, OSError, OverflowError) as error:
        sys.exit(f"build_web: {error}")


main()
