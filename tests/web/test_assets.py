import re
import shutil
from urllib.parse import urljoin

from flask import Flask, url_for

from webapp.web import assets


def test_every_import_is_preloaded_under_its_own_address(visitor):
    page = visitor.get("/")
    preloaded = {link["href"] for link in page.soup.select("link[rel=modulepreload]")}
    imported = set()
    for address in preloaded | {script["src"] for script in page.soup.select("script[type=module]")}:
        source = visitor.client.get(address, buffered=True).text
        imported |= {urljoin(address, name) for name in re.findall(r'^import [^"]*"(.*)"', source, re.M)}
    assert imported == preloaded != set()


def test_a_change_to_one_module_moves_every_script(app, tmp_path):
    static = shutil.copytree(app.static_folder, tmp_path / "static")

    def addresses():
        server = Flask(__name__, static_folder=static)
        assets.init_app(server)
        with server.test_request_context():
            entry = url_for("static", filename="js/board.js")
        return {entry, *re.findall(r'"(\./.*)"', server.test_client().get(entry, buffered=True).text)}

    before = addresses()
    with (static / "js/board/draft.js").open("a") as module:
        module.write("// Changed\n")
    assert len(before) > 1
    assert before.isdisjoint(addresses())
