"""Everything that a player reads is a message that the catalogues can hold, and is worded for its reader."""

import ast

from jinja2 import nodes

from scripts.catalogues import source_messages
from tests.language import source, unmarked
from webapp.language import formats
from webapp.language.messages import COUNTS, PLACEHOLDER
from webapp.web.templating import SHARED_MACROS

FORMATS = {
    name for name, each in vars(formats).items() if getattr(each, "__module__", "") == formats.__name__
}
WORDED_AT_ONCE = {"_", "gettext", "ngettext", "pgettext", "average", "show_average", "show_gap", *FORMATS}


def test_no_template_has_unmarked_english():
    found = {name: unmarked.in_template(text) for name, (text, _) in source.templates().items()}
    assert {name: english for name, english in found.items() if english} == {}


def test_every_message_is_a_plain_string_that_reaches_the_catalogues():
    """Babel sees neither an f-string as a message, nor a message inside an f-string."""
    extracted = {
        (each.context, each.id if each.pluralizable else (each.id,)) for each in source_messages() if each.id
    }
    assert [use.place for use in source.uses() if (use.context, use.forms) not in extracted] == []
    assert len(extracted) > 1000


def test_only_a_template_has_markup_in_a_message():
    with_markup = [use.place for use in source.uses() if "<" in "".join(filter(None, use.forms))]
    assert [place for place in with_markup if not place.startswith("templates/")] == []


def test_every_message_is_given_exactly_the_values_that_it_names():
    assert [use.place for use in source.uses() if not _has_its_values(use)] == []


def _has_its_values(use):
    text, file = " ".join(filter(None, use.forms)), use.place.partition(":")[0]
    named = {*PLACEHOLDER.findall(text), *(["href"] if "<a>" in text else [])}
    free = COUNTS if len(use.forms) == 2 else set()
    if file == "webapp/language/formats.py":
        return named <= {"number"}  # It lies below `fill`, and puts the number in itself.
    if use.values is None or not use.function.endswith("Message"):
        return use.values is not None and use.values - free == named - free
    # A `Message` may get the rest of its values when it is called, which must be in the same file.
    rest = (named - free | {"count"} & free) - use.values
    later = [
        {keyword.arg for keyword in node.keywords}
        for node in ast.walk(source.modules()[file])
        if isinstance(node, ast.Call) and source.called(node) not in source.TEXTS
    ]
    return use.values <= named | free and (not rest or rest in later)


def test_no_module_words_a_message_at_import_or_under_a_cache():
    found = [
        f"{name}:{call.lineno}"
        for name, tree in source.modules().items()
        for call in _run_once(tree)
        if ast.unparse(call.func).removeprefix("language.") in WORDED_AT_ONCE
    ]
    assert found == []


def _run_once(node):
    """The calls whose results outlast a request. A cache may hold words if the language is in its key."""
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Call):
        yield node
    elif isinstance(node, ast.Lambda):
        children = [node.args]
    elif isinstance(node, ast.FunctionDef):
        is_cached = any("cache" in ast.unparse(each) for each in node.decorator_list)
        if not is_cached or "language" in [each.arg for each in node.args.args]:
            children = [node.args, *node.decorator_list]
    for child in children:
        yield from _run_once(child)


def test_no_template_words_a_message_once_for_all_readers():
    """Jinja runs the top of an imported template once, and so a filter on a constant."""
    trees = {name: tree for name, (_, tree) in source.templates().items()}
    imports = (each for tree in trees.values() for each in tree.find_all((nodes.Import, nodes.FromImport)))
    imported = {f"templates/{each.template.value}" for each in imports}
    imported |= {f"templates/{name}" for name in SHARED_MACROS}
    on_import = [
        use.place
        for name in imported
        for node in trees[name].body
        if not isinstance(node, nodes.Macro)
        for use in source.in_template(name, node)
    ]
    on_constants = [
        f"{name}:{each.lineno}"
        for name, tree in trees.items()
        for each in tree.find_all(nodes.Filter)
        if each.name in WORDED_AT_ONCE and isinstance(each.node, nodes.Literal)
        if not any(each.node.find_all(nodes.Name))
    ]
    assert on_import + on_constants == []
