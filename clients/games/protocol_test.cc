#include "clients/games/answers.h"
#include "clients/games/commands.h"
#include "gmock/gmock.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;  // NOLINT(google-build-using-namespace)

// It gives at most `piece` bytes at a time, as a socket may.
AnswerReader ReaderOf(std::string sent, size_t piece = 3) {
  return AnswerReader(
      [sent = std::move(sent), piece](char* buffer, size_t size) mutable -> absl::StatusOr<size_t> {
        if (sent.empty()) return Invalid("the end");
        const size_t count = sent.copy(buffer, std::min(size, piece));
        sent.erase(0, count);
        return count;
      });
}

std::vector<Color> FirstRow(const std::string& sent, bool opaque = false) {
  Image image;
  EXPECT_EQ(ReaderOf(sent).ReadPicture(opaque, image).status(), absl::OkStatus());
  return {image.At({0, 0}), image.At({1, 0})};
}

TEST(AnswerReaderTest, ReadsEveryFormat) {
  const std::string pixels = "\x01\x02\x03\x80\x04\x05\x06\x00"s;
  EXPECT_THAT(FirstRow("pixels 2 1 rgba 0 0\n" + pixels), ElementsAre(0x80010203, kClear));
  EXPECT_THAT(FirstRow("pixels 2 1 bgra 0 0\r\n" + pixels), ElementsAre(0x80030201, kClear));
  EXPECT_THAT(FirstRow("pixels 2 1 rgbx 0 0\n" + pixels), ElementsAre(0xFF010203, 0xFF040506));
  EXPECT_THAT(FirstRow("pixels 2 1 bgrx 0 0\n" + pixels), ElementsAre(0xFF030201, 0xFF060504));
  EXPECT_THAT(FirstRow("pixels 2 1 rgba 0 0\n" + pixels, true),
              ElementsAre(0xFF010203, 0xFF040506));
  EXPECT_THAT(FirstRow("pixels 2 1 rgb 0 0\n" + pixels), ElementsAre(0xFF010203, 0xFF800405));
  EXPECT_THAT(FirstRow("pixels 2 1 bits 0 0\n\x80"), ElementsAre(kWhite, kBlack));
  EXPECT_THAT(FirstRow("pixels 400 1 playdate 0 0\n" + std::string(52, '\x40')),
              ElementsAre(kBlack, kWhite));
}

TEST(AnswerReaderTest, ReadsAGreetingAndThePicturesAfterIt) {
  for (const size_t piece : {1, 7, 1000}) {
    AnswerReader reader = ReaderOf(
        "frameproof 1 K\nlayer far hills\nlayer hud\nready\n"
        "pixels 8 1 bits -0.125 1e1\n\npixels 8 1 bits 2 3\n\xFF",
        piece);
    EXPECT_THAT(reader.ReadGreeting("K").value(), ElementsAre("far hills", "hud"));
    Image image;
    EXPECT_EQ(Spelled(reader.ReadPicture(false, image).value()), "(-0.125, 10)");
    EXPECT_EQ(Spelled(reader.ReadPicture(false, image).value()), "(2, 3)");
    EXPECT_EQ(image.bits().Count(), 8);
  }
}

TEST(AnswerReaderTest, NamesWhatIsWrong) {
  for (const auto& [sent, cause] :
       std::map<std::string, std::string>{{"hello\n", "in place of \"frameproof 1 KEY\""},
                                          {"frameproof 2 K\n", "version 2"},
                                          {"frameproof 1 J\n", "key"},
                                          {"frameproof 1 K\nlayer a\nlayer a\n", "twice"},
                                          {"error no \x1B GPU\n", "says: no \\x1B GPU"},
                                          {std::string(5000, 'x'), "at most 4,096 bytes"}}) {
    EXPECT_THAT(std::string(ReaderOf(sent).ReadGreeting("K").status().message()), HasSubstr(cause));
  }
  for (const auto& [sent, cause] :
       std::map<std::string, std::string>{{"pixels 99999 1 rgb 0 0\n", "limit"},
                                          {"pixels 16384 16384 rgb 0 0\n", "limit"},
                                          {"pixels 0 1 rgb 0 0\n", "limit"},
                                          {"pixels 1 1 argb 0 0\n", "a format"},
                                          {"pixels 1 1 rgb nan 0\n", "a camera"},
                                          {"pixels 1 1 rgb 0,5 0\n", "WIDTH"},
                                          {"pixels 500 1 playdate 0 0\n", "52 bytes"},
                                          {"pixels 1 1 rgb 0 0\nab", "the end"}}) {
    Image image;
    EXPECT_THAT(std::string(ReaderOf(sent).ReadPicture(false, image).status().message()),
                HasSubstr(cause));
  }
}

TEST(CommandWriterTest, StepsForwardAndResetsOnlyToGoBack) {
  pb::Game game;
  pb::Game::Input& input = *game.add_inputs();
  input.set_ticks(3);
  input.add_buttons("right");
  input.add_buttons("jump");
  CommandWriter writer(game);
  const auto lines = [&](const PictureRequest& request) {
    std::string out;
    writer.Append(request, out);
    return out;
  };
  EXPECT_EQ(lines({.seed = 7, .tick = 2}), "reset 7\nstep 2 right jump\ndraw\n");
  EXPECT_EQ(lines({.seed = 7, .tick = 5, .camera = Camera{-500'000, 0}}),
            "step 1 right jump\nstep 2\ncamera -0.5 0\ndraw\n");
  EXPECT_EQ(
      lines({.seed = 7, .tick = 5, .variables = {{"a b", "é\n"}}, .layer = 1, .ground = kWhite}),
      "set a%20b %C3%A9%0A\ncamera own\ndraw 1 white\n");
  EXPECT_EQ(lines({.seed = 7, .tick = 5}), "reset 7\nstep 3 right jump\nstep 2\ndraw\n");
  EXPECT_EQ(lines({.seed = 7}), "reset 7\ndraw\n");
  EXPECT_EQ(lines({.seed = 8}), "reset 8\ndraw\n");
}

}  // namespace
}  // namespace frameproof
