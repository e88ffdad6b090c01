#include "svmrates/report/html/page.hpp"

#include <gmock/gmock.h>

#include "report/browser.hpp"
#include "report/studies.hpp"
#include "svmrates/report/html/embedding.hpp"
#include "svmrates/report/outputs.hpp"
#include "svmrates/report/tables/csv_tables.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

// The page in a frame of this width, and helpers for a probe, which knows the frame as `page`.
std::string ask_page(const StudyResult& result, int width, std::string_view probe) {
  const Scratch folder;
  write_outputs(result, folder.path(), {.threads = 2});
  return ask_browser(fmt::format(R"(<meta charset="utf-8"><iframe width="{}" height="800" src="file://{}"></iframe>)",
                                 width, std::string(folder.path("report.html"))),
                     fmt::format(R"(const page = document.querySelector("iframe").contentWindow;
const all = selector => [...page.document.querySelectorAll(selector)];
const until = async holds => {{
  // Each fetch takes real time, which the browser's virtual clock waits for.
  for (let tries = 0; tries < 5000 && !holds(); ++tries) await (await fetch("data:,")).text();
}};
const drawn = selector => all(selector).filter(image => image.complete && image.naturalWidth > 0);
const shown = () => all("#verdicts tbody tr").filter(row => !row.hidden).map(row => row.cells[0].textContent).join("");
{})",
                                 probe));
}

TEST(Page, HasEachCellsConstantsFailuresAndAllowance) {
  const std::string page = report_page(troubled_study(), {});
  // The allowance is 4 log(log 1024 / log 16) / log 64.
  for (const char* fact : {"c1 = 4.595 and c2 = 3.482 (oracle constants", "n = 16, replicate 1", "log allowance",
                           ">0.881<", "svmrates run study.json", "1.2.3"}) {
    EXPECT_THAT(page, HasSubstr(fact));
  }
}

TEST(Page, FoldsTheCellsOfALargeStudy) {
  EXPECT_EQ(occurrences(report_page(invented_study(kThreeCells), {}), "<details open>"), 3);
  const std::string page = report_page(hundred_cells(), {});
  EXPECT_EQ(occurrences(page, "<details open>"), 0);
  EXPECT_EQ(occurrences(page, "id=\"cell-"), 100);
}

TEST(Page, KeyStandsFirstAndGivesTheTolerance) {
  const std::string page = report_page(invented_study(R"({"distribution": {"family": "flat"}, "sizes": [16, 64, 256],
                                                          "replicates": 2, "expect": {"tolerance": 0.025}})"),
                                       {});
  for (const char* entry : {"is 0.025.", ">n/a</dt>", "kappa, κ"})
    EXPECT_LT(page.find(entry), page.find("<table")) << entry;
}

TEST(Page, CompactsLinesAndLeavesTextAlone) {
  EXPECT_EQ(
      compact_svg("<?xml?>\n<svg\nwidth=\"9\">\n<path  d='M1.00,2.04 L3.50,2.00\nL3.50,1.00 Z M2.00,2.00  '/>"
                  "<polygon points = '1.00,1.00 2.00,3.00 '/><text>\"a\"  d='M1,2' > b</text></svg>\n"),
      "<svg width='9'><path d='m1,2l2.5,0l0,-1zm1,0'/><path d='m1,1l1,2z'/><text>\"a\"  d='M1,2' > b</text></svg>");
  // RFC 4648's examples.
  EXPECT_EQ(base64("f") + base64("fo") + base64("foo"), "Zg==Zm8=Zm9v");
}

TEST(Page, SlowRendersAloneOnAPhone) {
  EXPECT_EQ(ask_page(troubled_study(), 390, R"(
await until(() => drawn("img").filter(image => image.naturalWidth <= 400).length === 13);
const inSight = element => element.getBoundingClientRect().right <= page.innerWidth;
return ["legible " + drawn("img").filter(image => image.width > 0.85 * image.naturalWidth).length + " of " + all("img").length,
        "scripts " + all("script").length,
        "outside " + all("[src], [href]").filter(e => !/^(data:|#)/.test(e.getAttribute("src") ?? e.getAttribute("href"))).length,
        "dead links " + all("a[href^='#']").filter(link => !page.document.getElementById(link.hash.slice(1))).length,
        "too wide " + (page.document.documentElement.scrollWidth > page.innerWidth),
        "verdicts in sight " + all("#verdicts .verdict").filter(inSight).length,
        "downloads " + all("a[download][href]").length,
        "title " + all("h1")[0].textContent.slice(0, 14)].join("; ");)"),
            "legible 13 of 13; scripts 1; outside 0; dead links 0; too wide false; verdicts in sight 6; downloads 19; "
            "title =1+`touch ran`");
}

TEST(Page, SlowFiltersSortsUnfoldsAndDownloads) {
  // Theory's beta rises with alpha, and the measured one is 0.4 throughout: faster, tight, and five times slower.
  const StudyResult result = invented_study(R"({"sizes": [16, 64, 256, 1024], "replicates": 2,
      "distribution": {"family": "flat", "alpha": [0.5, 1, 2, 3, 4, 10, 20], "kappa": 1}})");
  EXPECT_EQ(ask_page(result, 1280, R"(
const answers = [], words = all("#words")[0];
const heading = text => all("#verdicts th").find(th => th.textContent === text);
heading("alpha").click();
heading("alpha").click();
answers.push(shown());
words.value = "alpha=2 zero";
words.dispatchEvent(new Event("input"));
answers.push(shown());
all("a[href='#verdict-tight']")[0].click();
await until(() => shown() === "22");
answers.push(shown(), all("#cells img").length);
all("a[href='#cell-2']")[0].click();
await until(() => drawn("#cells img").length === 3);
answers.push(drawn("#cell-2 img").length, all("#cell-2 a[download][href]").length);
all("a[href='#row-7']")[0].click();
await until(() => shown().length === 14);
answers.push(shown().length);
await until(() => all("a[download='rates.csv']")[0].href);
answers.push(btoa(await (await fetch(all("a[download='rates.csv']")[0].href)).text()));
return answers.join(" ");)"),
            "77665544332211 3 22 0 3 3 14 " + base64(rates_csv(result)));
}

}  // namespace
}  // namespace svmrates::testing
