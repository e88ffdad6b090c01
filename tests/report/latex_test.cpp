#include "svmrates/report/latex/latex.hpp"

#include <gmock/gmock.h>

#include "report/studies.hpp"
#include "support/program.hpp"
#include "svmrates/report/escape.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// Returns pdflatex's log.
std::string compile_latex(const Scratch& folder, const std::string& source) {
  const Outcome outcome = run_command({"pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode",
                                       "-output-directory", folder.path(), folder.write("main.tex", source)});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  return outcome.out;
}

TEST(Latex, WritesNumbersForMathMode) {
  EXPECT_EQ(latex_number(0.25), "0.25");
  EXPECT_EQ(latex_number(205089.65), "2.051 \\times 10^{5}");
  EXPECT_EQ(latex_number(kInfinity), "\\infty");
}

TEST(Latex, MethodsStateTheStudy) {
  const std::string text = methods_tex(invented_study(kThreeCells));
  // With lambda = 1/2 and gamma = 32 at n = 16, and a = b = 0.8: c1 = 16^0.8 / 2 and c2 = 32 / 16^0.8.
  for (const char* fact : {"\\emph{sphere}", "4.595\\, n^{-0.8}$, $\\gamma_n = 3.482\\, n^{0.8}$ (cell 1)",
                           "oracle constants", "64 separate samples of size 16", "16, 64, 256, 1024",
                           "2 independent samples", "95\\% interval", "Janková (2012), Theorem 9", "svmrates 1.2.3"}) {
    EXPECT_THAT(text, HasSubstr(fact));
  }
}

TEST(Latex, SlowEachFileCompilesAlone) {
  const StudyResult result = troubled_study();
  for (const std::string& source : {rates_tex(result), methods_tex(result)}) {
    EXPECT_THAT(compile_latex(Scratch(), source), HasSubstr("Output written"));
    EXPECT_THAT(source, Not(HasSubstr("\\input{x}")));
  }
}

TEST(Latex, SlowAHundredCellsFitThePagesOfAPaper) {
  const Scratch folder;
  const StudyResult result = hundred_cells();
  const std::string log = compile_latex(
      folder,
      fmt::format("\\documentclass{{article}}\\usepackage{{booktabs,graphicx}}\\begin{{document}}\n"
                  "\\input{{{}}}\\input{{{}}}\\typeout{{the paper goes on}}\\end{{document}}\n",
                  folder.write("rates.tex", rates_tex(result)), folder.write("methods.tex", methods_tex(result))));
  EXPECT_THAT(log, HasSubstr("the paper goes on"));
  EXPECT_THAT(log, Not(HasSubstr("Float too large")));
  EXPECT_EQ(occurrences(rates_tex(result), "multiscale &"), 50);
}

TEST(Latex, SlowEveryLatinAndGreekCharacterCompiles) {
  std::string lines;
  for (unsigned code = 0; code < 0x400; ++code) {
    const std::string letter =
        code < 0x80 ? std::string{static_cast<char>(code)}
                    : std::string{static_cast<char>(0xc0 | code >> 6U), static_cast<char>(0x80 | (code & 0x3fU))};
    lines += latex_text(letter + "x\xff") + '\n';
  }
  EXPECT_THAT(compile_latex(Scratch(), latex_file(lines)), HasSubstr("Output written"));
}

}  // namespace
}  // namespace svmrates::testing
