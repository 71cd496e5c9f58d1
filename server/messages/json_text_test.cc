#include "frameproof/v1/suite.pb.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "renderer/scene/proto_geometry.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

TEST(ToJsonTest, ALargeMessageReadsAsIfItWerePrintedWhole) {
  pb::Report report;
  report.set_prunable(false);
  report.mutable_totals();
  (*report.mutable_inputs())["cases"] = "\n \"cases\": [";
  report.add_groups()->set_words("\n ]");
  for (const int frames : {0, 3, 2000, 2000, 1}) {
    pb::CaseReport& test = *report.add_cases();
    test.add_warnings("w");
    test.add_claims();
    for (int i = 0; i < frames; ++i) {
      test.add_frames()->set_name(std::string(i == 7 ? 50'000 : 20, 'a'));
      test.add_base_changes()->mutable_comparison()->mutable_difference()->add_causes()->set_pixels(
          i);
    }
  }
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = options.always_print_primitive_fields = true;
  std::string whole;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(report, &whole, options).ok());

  // EXPECT_EQ would take minutes to word a difference.
  EXPECT_TRUE(ToJson(report) == whole);
}

}  // namespace
}  // namespace frameproof
