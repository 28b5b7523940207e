"""The page of a profile starts with the kernel that takes most time."""

import browser

with browser.chromium() as page:
    page.open("page.html")
    rows = page.evaluate("[...document.querySelectorAll('tr.kernel')].map(r => r.innerText.split(/\\s+/))")
    assert rows[0][:4] == ["tile", "gfx90a", "50%", "3"], rows
    assert rows[4][0] == "idle", rows
    page.evaluate("document.querySelector('.opener').click()")
    facts = page.evaluate("document.querySelector('.facts').innerText")
    assert "10000 blocks of 64 threads, 25%, 1 call" in facts, facts
    assert not page.complaints, page.complaints
