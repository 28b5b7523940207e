"""Uses the pages that page.test wrote as a reader would, by mouse and by keyboard."""

from browser import Page, chromium


def expect(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def names(page: Page) -> list[str]:
    return page.texts(".opener")


def sort_and_search(page: Page) -> None:
    page.open("all.html")
    worst_first = ["scan<double>", "tomorrow", "stage", "scan<float>", "euler::flux"]
    expect(names(page), worst_first)
    expect(page.texts(".meter"), ["cannot launch", "unknown", "≤ 12.5%", "37.5%*", "50%"])
    expect(page.texts(".near"), ["−8 regs → 50%"])
    page.click("th button", "Occupancy")
    expect(names(page), worst_first[::-1])
    page.click("th button", "Regs")
    expect(names(page), ["euler::flux", "scan<float>", "tomorrow", "scan<double>", "stage"])
    page.click("th button", "Kernel")
    expect(names(page), sorted(worst_first))
    page.click("label", "Spilling")
    expect(names(page), ["euler::flux", "scan<float>"])
    page.click("label", "Spilling")
    page.press("/", *"SCAN sm_8")
    expect(names(page), ["scan<float>"])
    page.press("x")
    expect(page.texts("#count"), ["No kernel matches"])


def open_by_keyboard(page: Page) -> None:
    page.open("all.html", dark=True)
    page.press("Tab", *"flux", "ArrowDown", "Enter")
    expect(page.texts("figcaption"), ["VGPRs on gfx90a", "LDS on gfx90a", "Block size on gfx90a"])
    expect(page.texts("figure:first-child p"), ["● now 122", "◆ 96 VGPRs would give 62.5%"])
    expect(page.texts("figure:first-child title")[3:5], ["up to 96: 62.5%", "up to 128: 50%"])
    # The kernel's own point is on each curve.
    on_curve = """[...document.querySelectorAll(".now")].map(point =>
        point.parentNode.querySelector(".curve").isPointInStroke(
            new DOMPoint(point.cx.baseVal.value, point.cy.baseVal.value)))"""
    expect(page.evaluate(on_curve), [True] * 3)
    rows = [" ".join(row.split()) for row in page.texts(".listing tr")]
    for row in [
        "45 80 holds most statement 45 </script>",
        "52 peak statement 52 </script>",
        "53 36 stores, 40 loads statement 53 </script>",
    ]:
        assert row in rows, rows
    assert "src/flux.f90:52: peak: 118 of 122 VGPRs" in page.texts(".detail")[0]
    page.press("Escape")
    expect(page.texts(".detail"), [])


def open_every_kind(page: Page) -> None:
    page.open("all.html")
    for name in names(page):
        page.click(".opener", name)
    details = page.texts(".detail")
    expect(len(details), 5)
    assert "there is no model of gfx9999" in details[1]
    assert "calls solver::step" in details[2]
    assert "source not at hand" in details[3]


def odd_names(page: Page) -> None:
    page.open("odd.html")
    name = "</script><img src=x onerror=alert(1)><!--"
    expect(names(page)[2:], ['op<a|b, "c">', name])
    page.click(".opener", name)
    expect(page.texts(".detail li"), ["<i>/*script*/</i>"])
    expect(page.texts("img, i"), [])


def targets_and_budget(page: Page) -> None:
    page.open("targets.html")
    page.click("label", "Failing a budget")
    page.press("/", *"scan")
    expect(page.texts(".targets > span"), ["sm_80\n50%", "sm_90\n100%"])
    page.click(".opener")
    expect(page.texts(".facts thead th"), ["sm_80", "sm_90"])
    assert page.texts(".detail li")[0].startswith("Fails: occupancy 50% is below")


def before_and_after(page: Page) -> None:
    page.open("diff.html")
    expect(page.texts(".status"), ["regressed", "regressed", "improved", "new", "removed"])
    page.click(".opener", "flux")
    expect(page.texts(".facts thead th"), ["Before", "After"])
    assert "VGPRs\t96\t122" in page.texts(".differs")
    assert "○ was 96" in page.texts("figure p")
    page.click("label", "Hide unchanged")
    expect(page.texts("#count"), ["6 of 6"])


def large_build(page: Page) -> None:
    page.open("large.html")
    expect(page.texts("#count"), ["10000 of 10000"])
    page.click("#more")
    expect(len(names(page)), 400)
    page.click("#search")
    page.call("Input.insertText", text="fluxes_3332")
    expect(names(page), ["module_166::compute_boundary_fluxes_3332"] * 3)


with chromium() as tab:
    for scenario in [
        sort_and_search,
        open_by_keyboard,
        open_every_kind,
        odd_names,
        targets_and_budget,
        before_and_after,
        large_build,
    ]:
        tab.requests.clear()
        scenario(tab)
        expect(tab.complaints, [])
        (request,) = tab.requests
        assert request.startswith("file:") and request.endswith(".html"), request
