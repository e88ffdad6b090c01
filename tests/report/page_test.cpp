#include "svmrates/report/html/page.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include "report/studies.hpp"
#include "support/program.hpp"
#include "svmrates/report/outputs.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

// Reports, from inside the browser, what it made of the page.
constexpr std::string_view kPageProbe = R"(<script>
addEventListener("load", () => {
  const all = selector => [...document.querySelectorAll(selector)];
  document.body.textContent = [
    "images " + all("img").filter(image => image.naturalWidth > 0).length + " of " + all("img").length,
    "scripts " + all("script").length,
    "outside " + all("[src], [href]").filter(e => !/^(data:|#)/.test(e.getAttribute("src") ?? e.getAttribute("href"))).length,
    "dead links " + all("a").filter(link => !document.getElementById(link.hash.slice(1))).length,
    "too wide " + (document.documentElement.scrollWidth > innerWidth),
    "first table " + all("table")[0].closest("section").id + " " + all("table")[0].tBodies[0].rows.length,
    "title " + all("h1")[0].textContent.slice(0, 14)].join("; ");
});
</script>)";

TEST(Page, HasEachCellsConstantsFailuresAndAllowance) {
  const std::string page = report_page(troubled_study(), {});
  // The allowance is 4 log(log 1024 / log 16) / log 64.
  for (const char* fact : {"lambda = 4.595 n^-0.8 and gamma = 3.482 n^0.8", "oracle constants", "n = 16, replicate 1",
                           "log allowance", ">0.881<", "svmrates run study.json", "1.2.3"}) {
    EXPECT_THAT(page, HasSubstr(fact));
  }
}

TEST(Page, FoldsTheCellsOfALargeStudy) {
  EXPECT_EQ(occurrences(report_page(invented_study(kThreeCells), {}), "<details open>"), 3);
  const std::string page = report_page(hundred_cells(), {});
  EXPECT_EQ(occurrences(page, "<details open>"), 0);
  EXPECT_EQ(occurrences(page, "id=\"cell-"), 100);
}

TEST(Page, SlowRendersAloneInChromium) {
  const Scratch folder;
  write_outputs(troubled_study(), folder.path());
  std::string page = read_file(folder.path("report.html"));
  const std::string policy = "default-src 'none';";
  page.replace(page.find(policy), policy.size(), policy + " script-src 'unsafe-inline';");
  const Scratch elsewhere;
  std::vector<std::string> command{"timeout",
                                   "300",
                                   "chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + elsewhere.path("profile"),
                                   "--dump-dom"};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  command.push_back("file://" + elsewhere.write("report.html", page.append(kPageProbe)));
  const Outcome browser = run_command(command);
  EXPECT_EQ(browser.status, 0) << browser.err;
  EXPECT_THAT(browser.out.substr(0, 10'000),
              HasSubstr("images 13 of 13; scripts 1; outside 0; dead links 0; too wide false; first table verdicts 6; "
                        "title =1+`touch ran`"));
}

}  // namespace
}  // namespace svmrates::testing
