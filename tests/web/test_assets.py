import re
import shutil
from urllib.parse import urljoin

import pytest

from webapp.web import assets


def test_every_import_is_preloaded_under_its_own_address(visitor):
    page = visitor.get("/")
    preloaded = {link["href"] for link in page.soup.select("link[rel=modulepreload]")}
    imported = set()
    for address in preloaded | {script["src"] for script in page.soup.select("script[type=module]")}:
        source = visitor.client.get(address, buffered=True).text
        imported |= {urljoin(address, name) for name in re.findall(r'^import [^"]*"(.*)"', source, re.M)}
    assert imported == preloaded != set()


@pytest.mark.parametrize(
    "changed", ["static/js/board/draft.js", "static/css/base.css", "templates/base.html"]
)
def test_a_change_to_any_file_moves_them_all(app, tmp_path, changed):
    static = shutil.copytree(app.static_folder, tmp_path / "static")
    templates = shutil.copytree(app.template_folder, tmp_path / "templates")
    assert assets.url_path(static, templates) == app.static_url_path
    with (tmp_path / changed).open("a") as file:
        file.write("\n")
    assets.url_path.cache_clear()
    assert assets.url_path(static, templates) != app.static_url_path


def test_an_installed_app_starts_at_the_board(visitor):
    address = visitor.get("/").soup.select_one("link[rel=manifest]")["href"]
    manifest = visitor.client.get(address, buffered=True).json
    assert urljoin(address, manifest["start_url"]) == urljoin(address, manifest["scope"]) == "/"
