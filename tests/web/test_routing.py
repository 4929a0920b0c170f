def test_head_is_answered_as_get_is_without_the_body(app, visitor):
    visitor.take_name("Ada")
    plain = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods and not rule.arguments]
    assert {"/player/name", "/player/delete", "/join"} <= set(plain)
    for address in plain:
        head, get = visitor.client.head(address), visitor.client.get(address)
        assert (address, head.status_code, head.data) == (address, get.status_code, b"")
