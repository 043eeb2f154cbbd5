def test_it_opens(visit):
    page = visit("/match/brink/")
    assert page.locator("#turn").inner_text() == "Incident 1"
