#pragma once

#include <map>
#include <memory>
#include <string>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "renderer/pixels/testing.h"
#include "renderer/scene/renderer.h"

namespace frameproof::testing {

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

inline FileReader ReaderOf(std::map<std::string, std::string> files) {
  return [files = std::move(files)](const std::string& name) -> absl::StatusOr<Bytes> {
    if (!files.contains(name)) return Invalid(name, ": no such file");
    return std::make_shared<const std::string>(files.at(name));
  };
}

// A scene that must compile, ready to draw.
struct Stage {
  explicit Stage(const pb::Scene& message, const FileReader& read = ReaderOf({}),
                 const pb::View& view = {})
      : scene(Scene::Compile(message, read).value()),
        inputs(scene->Bind(view).value()),
        renderer(*scene) {}
  explicit Stage(const std::string& text) : Stage(Parse<pb::Scene>(text)) {}

  const Image& Draw(View view = {}) {
    view.inputs = &inputs;
    EXPECT_TRUE(renderer.SetView(view).ok());
    renderer.Draw(image);
    return image;
  }

  std::unique_ptr<const Scene> scene;
  Inputs inputs;
  Renderer renderer;
  Image image;
};

}  // namespace frameproof::testing
