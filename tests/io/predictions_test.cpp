#include "svmrates/io/predictions.hpp"

#include <gmock/gmock.h>

#include "support/errors.hpp"

namespace svmrates {
namespace {

PredictionData to_predict(std::string_view training, std::string_view rows, const DataColumns& columns = {}) {
  return parse_prediction_data({"a.csv", training}, {}, NamedText{"b.csv", rows}, columns);
}

constexpr std::string_view kMembers = ",name,a,y,member\n0,Ada,0.5,1,No\n1,Bo,2,0,Yes\n";

TEST(Predictions, RowsGetTheTrainingFilesFeatures) {
  for (const std::string_view rows : {"Member;A\nyes;7,5\n", ",name,a,y,member\n0,Cy,7.5,,Yes\n", "7.5,Yes\n",
                                      "Cy,7.5,Yes\n", "id,a,member\n4,7.5,YES\n", "0,Cy,7.5,?,Yes\n"}) {
    SCOPED_TRACE(rows);
    EXPECT_THAT(to_predict(kMembers, rows, {.ignored = {"name"}}).unlabelled.x.coordinates,
                ::testing::ElementsAre(7.5, 1));
  }
  for (const std::string_view rows : {"2:5\n", "0 2:5\n", "? 2:5\n", "1:0 2:5\n"}) {
    EXPECT_THAT(to_predict("1 1:1\n2 2:1\n", rows).unlabelled.x.coordinates, ::testing::ElementsAre(0, 5));
  }
}

TEST(Predictions, AMismatchIsNamed) {
  for (const auto& [training, rows, message] : std::vector<std::array<std::string, 3>>{
           {"a,b,y\n1,2,1\n3,4,0\n", "a\n1\n", "needs a column named \"b\""},
           {"a,b,y\n1,2,1\n3,4,0\n", "a,b,c\n1,2,3\n", "\"c\" is not in the training file"},
           {"a,b,y\n1,2,1\n3,4,0\n", "a,b,a\n1,2,3\n", "\"a\" is here more often"},
           {"a,b,y\n1,2,1\n3,4,0\n", "5\n", "must have 2 features, as the training file has, got 1"},
           {"a,b,y\n1,2,1\n3,4,0\n", "5,6,7\n", "line 1: column 3 is one more"},
           {"a,b,y\n1,2,1\n3,4,0\n", "1:5 2:6\n", "must be a table"},
           {"1 1:1\n0 1:2\n", "5,6\n", "LIBSVM's format"},
           {"a,y\n1,1\n3,1\n", "5\n", "two classes"},
       }) {
    EXPECT_THAT(testing::refusal([a = training, b = rows] { to_predict(a, b); }), ::testing::HasSubstr(message));
  }
}

TEST(Predictions, LabelsStayText) {
  const PredictionData input = to_predict("x,y\n1,=A1\n2,\"Big, \"\"red\"\"\"\n", "5\n6\n");
  EXPECT_EQ(predictions_csv(input, std::vector{-0.5, 0.0}),
            "line,prediction,svmrates_decision\n1,'=A1,-0.5\n2,\"Big, \"\"red\"\"\",0\n");
}

}  // namespace
}  // namespace svmrates
