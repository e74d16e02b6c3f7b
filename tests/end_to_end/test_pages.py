"""The HTML pages, as a browser draws them."""

import html
import json
import re
import shutil

import pytest

from browser import headless_chromium
from harness import PROGRAMS, SOURCE, mpisim
from sweep_folder import TIME, SweepFolder

MARKUP = "</script><b>\"'&amp;<!--"
LANES = "#timeline .lanes"


@pytest.fixture(scope="module")
def browser():
    with headless_chromium() as opened:
        yield opened


def heights(chart, series):
    return [sample["y"] for sample in chart["series"][series]]


def test_a_benchmark_has_a_curve_for_each_platform(browser, tmp_path):
    page = tmp_path / "page.html"
    done = mpisim("bench", "pingpong", "-p", "gige", "-p", "myrinet", "--sizes", "64KiB,1,1024",
                  "--report", page, "--json", "-")
    charts = browser.charts_of(page)
    time, rate = charts["Time by message size"], charts["Bandwidth by message size"]
    for result in json.loads(done.stdout)["results"]:
        assert heights(time, result["platform"]) == sorted(p["seconds"] for p in result["points"])
    assert time["x_ticks"] == ["1 B", "1 KiB", "64 KiB"]
    assert "100 µs" in time["y_ticks"] and "10 MB/s" in rate["y_ticks"]


def test_every_benchmark_plots_its_platforms_together():
    listing = mpisim("bench", "--help").stdout.split("Benchmarks:\n")[1].split("\n\n")[0]
    names = re.findall(r"^  (\w+) ", listing, re.M)
    assert {"hpcc", "ring", "alltoall"} <= set(names)
    for name in names:
        sizes = [] if name in ("hpcc", "barrier") else ["--sizes", "8,64"]
        page = mpisim("bench", name, "-p", "gige", "-p", "myrinet", *sizes, "--report", "-").stdout
        figures = re.findall("<figure.*?</figure>", page, re.S)
        assert figures, name
        for figure in figures:
            drawn = re.findall(r'<data value="\[\[.*?data-colour="(\w+)"', figure)
            assert set(drawn) == {"gige", "myrinet"}, name


def test_hpcc_has_bars(browser, tmp_path):
    page = tmp_path / "page.html"
    done = mpisim("bench", "hpcc", "--report", page, "--json", "-")
    [result] = json.loads(done.stdout)["results"]
    latency = browser.charts_of(page)["Latency"]
    assert latency["x_ticks"] == ["Ping-pong", "Natural ring", "Random ring"]
    assert heights(latency, "gige")[0] == pytest.approx(result["AvgPingPongLatency_usec"] * 1e-6)


def test_a_sweep_has_scaling_efficiency_and_sensitivity(browser, tmp_path, build):
    folder = SweepFolder(tmp_path, build)
    folder.write("programs: ./point ok {work}\nparameters: {work: [8, 24]}\nranks: [8, 2]\n"
                 "platforms: [gige, myrinet]\n" + TIME)
    folder.sweep()
    charts = browser.charts_of(folder.results / "report.html")
    assert heights(charts["Scaling of time at work=8"], "myrinet") == [0.005, 0.002]
    efficiency = charts["Strong-scaling efficiency at work=8"]
    assert heights(efficiency, "gige") == pytest.approx([1, 5 / 2 / 4])
    assert "100%" in efficiency["y_ticks"]
    assert heights(charts["Sensitivity of time to work at ranks=8"], "gige") == [0.002, 0.004]

    folder.write(folder.file.read_text() + "scaling: weak\n")
    folder.sweep()
    charts = browser.charts_of(folder.results / "report.html")
    assert heights(charts["Weak-scaling efficiency at work=8"], "gige") == [1, 5 / 2]


def test_markup_in_names_stays_text(browser, tmp_path, build):
    folder = SweepFolder(tmp_path, build)
    folder.write(json.dumps({
        "title": MARKUP, "description": MARKUP, "seeds": [2, 6],
        "programs": {MARKUP: "./point {mode} {seed} {text}"},
        "parameters": {"mode": ["ok", "fail"], "text": [MARKUP, "plain"]},
        "figures": {MARKUP: {"pattern": "took (\\S+)", "unit": MARKUP}}}))
    folder.sweep(status=1)
    charts = browser.charts_of(folder.results / "report.html")
    assert charts[f"Sensitivity of {MARKUP} to text"]["x_ticks"] == [MARKUP, "plain"]
    assert charts[f"Sensitivity of {MARKUP} to mode"]["series"][f"text={MARKUP}"] == [
        {"x": "0", "y": 3, "low": 2, "high": 4}]
    assert browser.texts_of("title, h1") == [MARKUP] * 2 and browser.texts_of("b") == []
    assert any(cell.endswith("=out of luck </td>") for cell in browser.texts_of("td"))


@pytest.fixture
def report(browser, build, tmp_path):
    """report(options, arguments) runs reported.c, opens its page, and returns its JSON."""

    def run(options, *arguments, status=0):
        mpisim("run", "--compute", "none", "--report", "run.html", "--json", "run.json", *options,
               build("reported.c", "-g", "-O0"), *arguments, status=status, cwd=tmp_path)
        browser.open(tmp_path / "run.html")
        return json.loads((tmp_path / "run.json").read_text()) if status == 0 else None

    yield run
    browser.check_silence()


def numbers_of(browser, view):
    return browser.driver.execute_script(
        "return JSON.parse(document.querySelector(`#${arguments[0]} data`).value)", view)


def bars_of(browser, view):
    """What Chart.js holds: the parts of the bars, by their names."""
    return dict(browser.driver.execute_script(
        "return Chart.getChart(document.querySelector(`#${arguments[0]} canvas`)).data.datasets"
        ".filter(({key}) => key).map(({label, data}) => [label, data])", view))


def assert_totals_equal(browser, result):
    figures = dict(browser.driver.execute_script(
        "return [...document.querySelectorAll('.key-figures div')].map("
        "each => [each.firstChild.textContent, Number(each.querySelector('data').value)])"))
    assert figures == {
        "Simulated time": result["simulated_seconds"], "Ranks": result["ranks"],
        "Nodes": result["nodes"], "Messages": result["messages"], "Sent": result["bytes"],
        "Computing": result["seconds_computing"], "In MPI": result["seconds_in_mpi"]}
    cells = numbers_of(browser, "matrix")["cells"]
    assert sum(cell[2] for cell in cells) == result["messages"]
    assert sum(cell[3] for cell in cells) == result["bytes"]
    length = pytest.approx(result["simulated_seconds"])
    assert sum(map(sum, bars_of(browser, "path").values())) == length
    assert all(sum(parts) == length for parts in zip(*bars_of(browser, "ranks").values()))


def line_of(text):
    lines = (PROGRAMS / "reported.c").read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def test_a_report_has_the_totals_of_the_json(browser, report, tmp_path):
    result = report(["-p", "ideal"], "relay")
    assert_totals_equal(browser, result)
    assert bars_of(browser, "ranks")["Computation"] == [6e-3, 3e-3]
    assert bars_of(browser, "sites")["Waiting for a late sender"][0] == pytest.approx(6e-3 / 2)
    assert len(browser.charts_of(tmp_path / "run.html")) == 5


def test_hovering_explains_calls_messages_cells_and_cables(browser, report):
    report(["-p", "ideal"], "relay")
    waiting = browser.tooltip_at(LANES, 0.3, 0.75).splitlines()
    assert waiting[:2] == [f"MPI_Recv reported.c:{line_of('The late message')} in relay",
                           "Waiting for a late sender"]
    assert "critical" not in waiting[-1] and "critical" in browser.tooltip_at(LANES, 0.3, 0.25)
    assert "rank 0 to rank 1\n1 MB, tag 7" in browser.tooltip_at(LANES, 0.65, 0.5)
    assert browser.tooltip_at("#matrix canvas", 0.6, 0.3) == (
        "From rank 0 to rank 1\n1 message, 1 MB")
    assert "in use 10% of the time" in browser.tooltip_at("#network path")
    assert browser.tooltip_at("h1") == ""


def test_the_timeline_zooms_and_moves(browser, report):
    report(["-p", "ideal"], "relay")

    def picture():
        return browser.driver.execute_script(
            "return document.querySelector('#timeline canvas').toDataURL()")

    whole = picture()
    assert browser.tooltip_at(LANES, 0.9, 0.75).startswith("Computation")
    browser.scroll_on(LANES, 0.01, 0.75, notches=5)
    assert browser.texts_of("output")[0].startswith("5.") and picture() != whole
    assert browser.tooltip_at(LANES, 0.9, 0.75).startswith("MPI_Recv")
    browser.drag(LANES, (0.9, 0.75), (0.1, 0.75))
    assert browser.tooltip_at(LANES, 0.9, 0.75).startswith("Computation")
    browser.scroll_on("#timeline .names", 0.5, 0.01, notches=5)
    browser.click("Reset")
    assert picture() == whole
    browser.click("Critical path")
    assert picture() != whole


@pytest.mark.parametrize("options, arguments, limit, remark", [
    (["-n", 1], ["work"], "Computation", "100% of its critical path"),
    (["-n", 4], ["work"], "Load imbalance", "Rank 3 computes for 5 ms, and the mean rank for 2 ms"),
    (["-p", "ideal"], ["shift", 0, 9], "Latency", "With unlimited bandwidth it would be no faster"),
    (["-p", "ideal"], ["shift", 2000, 9], None, "With no latency the run would be 2.0 times"),
    (["-p", "ideal"], ["shift", 1000000, 1], "Bandwidth", "With no latency the run would be no"),
    (["--ppn", 2], ["shift", 1000000, 1], "Bandwidth", "unlimited bandwidth, inside the nodes too"),
    (["-n", 16, "-p", SOURCE / "examples/lessons/thin-tree.yaml"], ["shift", 1000000, 1],
     "Contention", "The busiest resource is the link from edge"),
    (["-p", "infiniband"], ["write"], "Storage", "The busiest resource is the storage"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "")
def test_the_first_sentence_names_the_limit(browser, report, options, arguments, limit, remark):
    report(options, *arguments)
    sentences = browser.texts_of(".statements li")
    assert limit is None or sentences[0].startswith(f"{limit} limits this run")
    assert remark in " ".join(sentences)


def test_parallel_cables_are_told_apart_and_settings_are_named(browser, report):
    report(["-n", 16, "-p", SOURCE / "examples/lessons/thin-tree.yaml", "--set", "nodes.speed=2"],
           "shift", 1000000, 1)
    names = browser.texts_of("#busiest li")
    assert len(set(names)) == len(names) and "edge0 → spine0 (cable 2 of 2)" in names
    assert "The platform is thin-tree with --set nodes.speed=2." in browser.texts_of("p")


@pytest.mark.parametrize("pattern, is_hidden", [
    ("ping_pong_beside_work", True), ("ping_pong_beside_pool", False)])
def test_waits_behind_a_working_thread_get_no_promise(browser, build, tmp_path, pattern, is_hidden):
    mpisim("run", "--compute", "none", "--report", tmp_path / "run.html",
           build("threads.c", "-pthread"), pattern)
    browser.open(tmp_path / "run.html")
    sentences = " ".join(browser.texts_of(".statements li"))
    assert ("a thread waits in MPI while another" in sentences) == is_hidden
    assert ("With no latency" in sentences) != is_hidden
    assert browser.texts_of("#matrix option") == ["Messages"]  # They are all empty.


def test_a_deadlock_and_an_empty_run_have_reports(browser, report):
    report(["-n", 3], "stuck", status=3)
    assert "3 of 3 ranks stopped in MPI_Recv at reported.c" in browser.texts_of(".statements")[0]
    assert ["deadlock" in text for text in browser.texts_of("pre.error")] == [True]
    assert "Stuck" in browser.tooltip_at(LANES, 0.95, 0.5)
    report(["-n", 1], "nothing")
    assert browser.texts_of(".statements li")[0] == "This run took no simulated time."


def test_a_large_run_is_aggregated_and_says_so(browser, report, tmp_path):
    result = report(["-n", 4096, "-p", "infiniband"], "shift", 8, 20)
    assert_totals_equal(browser, result)
    assert (tmp_path / "run.html").stat().st_size < 5e6
    for view in "ranks", "matrix", "network":
        assert "Aggregated" in browser.texts_of(f"#{view} figcaption")[0]
    assert browser.tooltip_at(LANES, 0.5, 0.005).startswith("ranks 0–63\n")
    browser.driver.find_element("css selector", "#timeline option:last-child").click()
    assert "on node 0" in browser.tooltip_at(LANES, 0.5, 0.001)


CLUSTERS = "clusters=[{name: east, nodes: 16}, {name: west, nodes: 8}]"


@pytest.mark.parametrize("setting", [
    *(f"network.topology={{kind: {kind}}}"
      for kind in ["star", "fat-tree", "clos", "torus", "mesh", "hypercube", "dragonfly"]),
    "network.topology={kind: graph, nodes: ['n[0-23]'], switches: ['s[0-1]'],"
    " links: [{from: 'n[0-23]', to: 's[0-1]'}, {from: s0, to: s1}]}", CLUSTERS])
def test_the_network_shows_every_cable_in_few_boxes(build, tmp_path, setting):
    is_fixed = "graph" in setting or setting == CLUSTERS
    for size in [[]] if is_fixed else [["--set", "nodes.count=24"], ["--set", "nodes.count=3000"]]:
        platform = ["--set", setting, *size]
        page = mpisim("run", "-n", 24, "--ppn", 1, "--isolation", "fiber", *platform, "--report",
                      "-", build("reported.c", "-g", "-O0"), "shift", 1000, 1).stdout
        numbers = re.search(r'id="network".*?<data value="(.*?)"', page, re.S)[1]
        boxes, lines = json.loads(html.unescape(numbers)).values()
        assert len({(x, y) for x, y, *_ in boxes}) == len(boxes) <= 256
        loads = [part[-1] for part in boxes + lines if part[-1]]
        shown = mpisim("platform", "show", "gige", *platform).stdout
        assert sum(load[0] for load in loads) == int(re.search(r"# cables: (\d+)", shown)[1])
        assert sum(load[1] for load in loads) >= 2 * 24 * 1000


def test_markup_in_a_run_stays_text(browser, build, tmp_path):
    (tmp_path / "<").mkdir()
    program = shutil.copy(build("reported.c", "-g", "-O0"), tmp_path / "<" / "script><b>")
    platform = tmp_path / "platform.yaml"
    platform.write_text(json.dumps({"name": MARKUP, "extends": "ideal"}))
    mpisim("run", "-p", platform, "--report", tmp_path / "run.html", program, "named", MARKUP)
    browser.open(tmp_path / "run.html")
    assert browser.texts_of("b") == []
    assert browser.texts_of("title, h1") == [f"script><b> on {MARKUP}"] * 2
    assert f"{tmp_path}/</script><b> named {MARKUP}" in browser.texts_of("pre")
    assert MARKUP in browser.texts_of("td") and browser.texts_of("#phases li") == [MARKUP]
