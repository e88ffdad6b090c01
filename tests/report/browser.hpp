#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {

// Opens the page in Chromium, and returns what `probe` does: the body of an async function that returns text.
inline std::string ask_browser(const std::string& page, std::string_view probe) {
  const Scratch folder;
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
                                   "--allow-file-access-from-files",
                                   "--virtual-time-budget=600000",
                                   "--user-data-dir=" + folder.path("profile"),
                                   "--dump-dom"};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  command.push_back("file://" + folder.write("page.html", fmt::format(R"({}<script>
addEventListener("load", async () => {{
  document.documentElement.textContent = "ANSWER " + await (async () => {{ {} }})().catch(String) + " END";
}});
</script>)",
                                                                      page, probe)));
  const Outcome browser = run_command(command);
  const std::size_t begin = browser.out.find(">ANSWER ");
  if (begin == std::string::npos) throw std::runtime_error("Chromium gave no answer: " + browser.err);
  const std::string answer = browser.out.substr(begin + std::string_view(">ANSWER ").size());
  return answer.substr(0, answer.rfind(" END"));
}

}  // namespace svmrates::testing
