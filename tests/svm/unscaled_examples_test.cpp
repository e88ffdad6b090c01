#include "svm/reference.hpp"

// Made-up tables on which a solver that works on the kernel matrix in doubles fails, or gets the norm wrong.
namespace svmrates::testing {
namespace {

// Each row is the coordinates and then the label.
Sample from_rows(int dimension, const std::vector<double>& cells) {
  Sample sample{.x = {.dimension = dimension}};
  for (std::size_t first = 0; first < cells.size(); first += dimension + 1) {
    sample.x.push_back(std::span(cells).subspan(first, dimension));
    sample.y.push_back(static_cast<std::int8_t>(cells[first + dimension]));
  }
  return sample;
}

TEST(UnscaledExample, AgeAndIncome) {
  const Sample sample =
      from_rows(2, {51, 316191, -1, 48, 446115, 1,  57, 698339, 1,  60, 520503, 1,  51, 853668, 1,  26, 552500, -1,
                    58, 471503, -1, 51, 828745, 1,  55, 673331, 1,  52, 761733, 1,  45, 694934, 1,  51, 890254, 1,
                    30, 783091, 1,  32, 851903, 1,  45, 429592, -1, 63, 723866, 1,  49, 778749, 1,  61, 610704, -1,
                    45, 848475, 1,  47, 631798, -1, 57, 564310, 1,  56, 709572, 1,  46, 363103, -1, 42, 304560, -1,
                    56, 564804, 1,  49, 153881, -1, 41, 812318, 1,  43, 492097, -1, 34, 915367, -1, 47, 637866, 1,
                    56, 470136, -1, 18, 494795, -1, 41, 722164, 1,  30, 794817, -1, 40, 570247, -1, 39, 346780, -1,
                    31, 645929, -1, 47, 719298, 1,  29, 749750, -1, 34, 356190, -1});
  const FitResult result = fit_at_cost(sample, {{"kernel", "linear"}, {"offset", true}}, 100, 1);
  EXPECT_TRUE(converged(result));
  EXPECT_NEAR(result.objective, 0.385454, 1e-6);
}

TEST(UnscaledExample, FourthPowerOfOneFeature) {
  const Sample sample = from_rows(
      1, {7.8,  -1, 13.6,  -1, 28,   -1, 20.7, -1, 36.2, 1, 49.1,  -1, 59.6, 1,  -11.8, -1, 8.8,  1,  30.3, 1,
          29.4, 1,  1.5,   -1, 17.3, 1,  18.6, -1, 25.8, 1, 38.9,  -1, 6.3,  1,  -32.7, -1, 10,   -1, 13.6, 1,
          14.5, -1, 48.4,  1,  -9.6, -1, 36.8, 1,  71.7, 1, -13.9, -1, 15.2, -1, 19.8,  1,  40.7, 1,  37.8, -1,
          4.3,  -1, 101.5, 1,  13.9, -1, 27.1, -1, 37,   1, 29.8,  -1, 21.7, 1,  4.7,   -1, 10.3, 1,  14.6, -1});
  const FitResult result =
      fit_at_cost(sample, {{"kernel", "polynomial"}, {"degree", 4.0}, {"coef0", 0.0}, {"offset", true}}, 100, 1);
  EXPECT_TRUE(converged(result));
  EXPECT_NEAR(result.objective, 0.727780, 1e-6);
}

TEST(UnscaledExample, NormThatTheObjectiveCannotShow) {
  const Sample sample = from_rows(
      2, {61, 64, 1,  68, 60, 1,  24, 62, -1, 49, 66, 1,  60, 55, 1,  64, 63, 1,  57, 52, -1, 65, 62, 1,  53, 61,
          -1, 56, 58, 1,  52, 56, 1,  39, 60, -1, 42, 58, -1, 54, 60, 1,  44, 56, -1, 63, 62, 1,  63, 56, 1,  68,
          59, 1,  50, 58, 1,  64, 65, 1,  41, 54, 1,  42, 58, -1, 51, 65, 1,  53, 57, 1,  34, 55, -1, 33, 61, -1,
          54, 59, 1,  41, 63, -1, 62, 56, 1,  54, 61, 1,  53, 63, -1, 52, 64, -1, 59, 56, 1,  48, 66, -1, 61, 56,
          1,  45, 54, 1,  48, 56, -1, 43, 61, -1, 56, 59, -1, 50, 62, -1, 41, 62, -1, 70, 61, 1,  46, 59, -1, 49,
          67, -1, 54, 51, 1,  67, 53, 1,  49, 58, -1, 57, 55, 1,  51, 50, 1,  35, 57, -1, 58, 57, 1,  60, 50, 1,
          48, 63, -1, 50, 65, 1,  35, 65, -1, 35, 58, -1, 46, 61, -1, 56, 56, 1,  45, 61, -1, 53, 57, 1});
  const FitResult result = fit_at_cost(sample, {{"kernel", "polynomial"}, {"coef0", 0.0}, {"offset", true}}, 1, 0.5);
  EXPECT_TRUE(converged(result));
  EXPECT_EQ(result.support_vectors, 26U);
  EXPECT_NEAR(result.norm, 0.001454, 5e-7);
}

}  // namespace
}  // namespace svmrates::testing
