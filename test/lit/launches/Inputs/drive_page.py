"""The page of a profile starts with the kernel that takes most time."""

import browser

with browser.chromium() as page:
    page.open("page.html")
    rows = page.evaluate("[...document.querySelectorAll('tr.kernel')].map(r => r.innerText.split(/\\s+/))")
    assert rows[0][:4] == ["tile", "gfx90a", "50%", "3"], rows
    assert rows[4][0] == "idle", rows
    page.evaluate("document.querySelector('.opener').click()")
    (launches,) = page.texts(".launches")
    assert "50% of kernel time in 3 calls" in launches, launches
    assert "10000 blocks of 64 threads with ? B of dynamic LDS, 25%, 1 call" in launches, launches
    shares = page.evaluate("[...document.querySelectorAll('.share .bar > span')].map(s => s.style.width)")
    assert shares == ["50%", "25%", "12%", "3%"], shares
    # A kernel that did not run has no share, and is last in either direction.
    page.click("th button", "Time")
    assert page.texts(".kernel .is-time")[:5] == ["3%", "12%", "25%", "50%", ""]
    assert not page.complaints, page.complaints
